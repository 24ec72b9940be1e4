//! What is said and written when a LeetCode solution is wrong.

use crate::support::Package;

#[test]
fn constraints_checkers_and_calls_have_the_signatures_types() {
    let driver = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("leetcode-driver");
    let package = Package::new(&format!(
        "== Cargo.toml\n[dependencies]\nleetcode-driver = {{ path = {driver:?} }}\n== main.rs\nfn main() {{}}"
    ));
    let add = |name: &str, page: &str| {
        package
            .contest_with(&format!("new https://leetcode.com/problems/{name} --from -"), page)
            .expect(0, &[]);
    };
    let edit = |path: &str, old: &str, new: &str| {
        package.write(path, &package.read(path).replacen(old, new, 1))
    };

    add(
        "peak",
        "Return the index of any largest tile.\nExample 1:\nInput: box = [3,1,3]\nOutput: 0\n\
         Constraints:\n1 <= box.length <= 103\n0 <= box[i] <= 109\n\
         impl Solution {\n    pub fn peak(box: Vec<i32>) -> i32 {\n    }\n}\n",
    );
    let largest = package.contest("gen peak --largest").expect(0, &[]);
    assert_eq!(serde_json::from_str::<Vec<i32>>(&largest.stdout).unwrap().len(), 1000);
    assert!(!largest.stderr.contains("unmet"), "{}", largest.stderr);

    package.contest("checker peak").expect(0, &[]);
    assert!(
        package
            .read("checkers/peak.rs")
            .contains("check(r#box: Vec<i32>, output: i32, answer: Option<i32>)")
    );
    let rule = "assert_eq!(r#box.get(output as usize), r#box.iter().max())";
    edit("checkers/peak.rs", "todo!(\"the rule\")", rule);
    edit("leetcode/peak.rs", "todo!()", "2 + 0");
    package.contest("test peak").expect(0, &["AC"]);
    edit("leetcode/peak.rs", "2 + 0", "1");
    package.contest("test peak").expect(1, &["WA"]);

    add(
        "jar",
        "Input\n[\"Jar\",\"share\",\"share\"]\n[[],[2],[3]]\nOutput\n[null,3,2]\nstruct Jar {}\n\
         impl Jar {\n    fn new() -> Self { Self {} }\n    fn share(&self, n: i32) -> i32 { 3 + 0 }\n}\n",
    );
    package.contest("test jar").expect(1, &["call 3 of 3, share(3): expected 2, got 3"]);
    edit("leetcode/jar.rs", "3 + 0", "3 / (3 - n)");
    let crash = package.contest("test jar").expect(1, &["in call 3 (share)"]);
    assert!(!crash.stdout.contains("in call 1"), "{}", crash.stdout);
}
