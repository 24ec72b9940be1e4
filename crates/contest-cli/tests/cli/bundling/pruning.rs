//! Code that is used without being named must stay, and code that is named but not used must go.

use super::assert_same;
use crate::support::{Package, run};

#[test]
fn code_that_no_path_names() {
    assert_same(
        r#"
== main.rs
use kit::prelude::*;
mod spelled {
use words::*;
use std::fmt::Write;
pub fn run() {
    let mut sink = Sink(String::new());
    write!(sink, "{GREETING:>WIDTH$}").unwrap();
    sink.0.write_char('!').unwrap();
    println!("{} {} {} {}", sink.0, match 5 { LIMIT => "limit", _ => "other" }, blocks(), classify(0));
}
}
fn main() {
    spelled::run();
    let _guard = kit::guard();
    let _late = kit::Late;
    let _aliased = kit::Plain;
    let _made = kit::Made(1);
    println!("{} {} {} {:?}", 3.describe(), kit::Pair(1, 2).total(), (&&kit::Pair(0, 0)).which(), kit::Up(0).nth(2));
}
== kit/lib.rs
pub mod prelude { pub use crate::traits::{Describe as _, Total, Fallback, Special, DeadTrait}; }
struct Noisy(&'static str);
impl Drop for Noisy { fn drop(&mut self) { println!("{}", self.0) } }
pub fn guard() -> impl Sized { Noisy("guard") }
pub struct Late;
fn never_called() { impl Drop for Late { fn drop(&mut self) { println!("late") } } }
pub struct Plain;
type Alias = Plain;
const _: () = { impl Drop for Alias { fn drop(&mut self) { println!("alias") } } };
macro_rules! made { ($name:ident, $alias:ident) => { pub struct $name(pub u8); } }
made!(Made, Ignored);
macro_rules! alias { ($name:ident = $t:ty) => { type $name = $t; } }
alias!(Other = Made);
impl Drop for Other { fn drop(&mut self) { println!("made") } }
pub struct Pair(pub u8, pub u8);
pub struct Up(pub u8);
impl Iterator for Up { type Item = u8; fn next(&mut self) -> Option<u8> { Some(0) } fn nth(&mut self, n: usize) -> Option<u8> { Some(n as u8) } }
pub struct DeadType;
impl Drop for DeadType { fn drop(&mut self) {} }
mod traits {
    use super::*;
    pub trait Describe { fn describe(&self) -> &'static str { self.word() } fn word(&self) -> &'static str { "thing" } fn dead_default(&self) {} }
    impl Describe for i32 { fn word(&self) -> &'static str { "number" } }
    impl Describe for DeadType {}
    pub struct Marker;
    pub trait Total<M> { fn total(&self) -> u8; }
    impl Total<Marker> for Pair { fn total(&self) -> u8 { self.0 + self.1 } }
    pub trait Fallback { fn which(&self) -> &'static str { "fallback" } }
    impl Fallback for Pair {}
    pub trait Special { fn which(&self) -> &'static str { "special" } }
    impl Special for &Pair {}
    pub trait DeadTrait { fn dead(&self) {} }
    impl<T> DeadTrait for T {}
}
== words/lib.rs
use std::collections::{BTreeMap as DeadMap, VecDeque};
use std::ops::{Add, Neg as DeadNeg};
pub const GREETING: &str = "hi";
pub const WIDTH: usize = 4;
pub const LIMIT: u8 = 9;
pub const DEAD_LIMIT: u8 = 1;
pub struct Sink(pub String);
impl Sink { pub fn write_fmt(&mut self, text: std::fmt::Arguments) -> std::fmt::Result { self.0 = text.to_string(); Ok(()) } }
mod a { pub const ONE: u8 = 1; pub mod b { pub fn two() -> u8 { 2 } pub fn dead_three() {} } pub trait Inc { fn inc(self) -> u8; } impl Inc for u8 { fn inc(self) -> u8 { self + 1 } } }
pub fn blocks() -> u8 {
    use a::b as c;
    mod nested { pub fn get() -> u8 { super::LIMIT } }
    let queue = VecDeque::from([c::two()]);
    { use crate::a::*; queue[0].add(nested::get()).inc() }
}
pub fn classify(n: u8) -> u8 { use a::*; match n { ONE => 1, _ => 0 } }
"#,
    );
}

#[test]
fn entry_points_and_the_keep_marker() {
    let bundle = assert_same(
        r#"
== main.rs
extern "C" { fn exported() -> u8; }
fn main() { println!("{} {}", unsafe { exported() }, kit::has_allocated()); }
== kit/lib.rs
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};
mod hidden { #[no_mangle] extern "C" fn exported() -> u8 { 7 } }
static USED: AtomicBool = AtomicBool::new(false);
struct Counting;
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 { USED.store(true, Ordering::SeqCst); System.alloc(layout) }
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) { System.dealloc(pointer, layout) }
}
#[global_allocator] static ALLOCATOR: Counting = Counting;
pub fn has_allocated() -> bool { drop(std::hint::black_box(Box::new(1))); USED.load(Ordering::SeqCst) }
// contest: keep
/// Docs go.
pub mod spare { pub fn marked() {} pub mod inner { pub struct S; impl S { pub fn method(&self) {} } } }
"#,
    );
    assert!(bundle.contains("fn marked") && !bundle.contains("Docs go"), "{bundle}");
    assert!(bundle.contains("fn method"), "{bundle}");
}

#[test]
fn a_pruned_bundle_that_does_not_compile_falls_back() {
    // The type is inferred from the only impl of a standard trait, and is named nowhere else.
    let package = Package::new(
        r#"
== main.rs
fn main() { println!("{}", kit::Table[None]); }
== kit/lib.rs
pub struct Table;
pub struct Key;
impl std::ops::Index<Option<Key>> for Table { type Output = u8; fn index(&self, _: Option<Key>) -> &u8 { &4 } }
== testcases/main.yml
type: Batch
cases: [{in: "", out: "4"}]
"#,
    );
    package
        .contest("bundle main")
        .expect(0, &["unpruned because", "1/1 case passed", "struct Key"]);
}

/// Whatever says `spare` has to go. The rest could mostly go too, and the bundle would still compile.
const TRAPS: &str = r#"
== main.rs
use kit::Width;
#[cfg(windows)]
fn _output() -> std::fs::File { unsafe { std::os::windows::io::FromRawHandle::from_raw_handle(kit::handle()) } }
fn main() {
    let (low, high) = (kit::Key(1), kit::Key(2));
    println!("{} {} {} {}", kit::Name.to_string(), 1.width(), low.max(high).0, kit::pick!(used));
    println!("{} {}", kit::system(), kit::bits());
    std::panic::catch_unwind(kit::unwind).ok();
}
== kit/lib.rs
use std::{cmp::Ordering, fmt, ops};
pub struct Name;
impl ops::Deref for Name { type Target = str; fn deref(&self) -> &str { "through deref" } }
impl fmt::Display for Name { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str("displayed") } }
impl ops::Not for Name { type Output = &'static str; fn not(self) -> &'static str { "spare impl" } }
pub trait Width: Sized { const BITS: u32; fn width(self) -> u32 { <Self as Width>::BITS } }
macro_rules! width { ($t:ty, $bits:expr) => { impl Width for $t { const BITS: u32 = $bits; } } }
width!(u8, 8);
width!(i32, 32);
width!(char, "spare call".len() as u32);
#[derive(PartialEq, Eq, PartialOrd)]
pub struct Key(pub u8);
impl Ord for Key { fn cmp(&self, other: &Self) -> Ordering { rank(self).cmp(&rank(other)) } }
fn rank(key: &Key) -> u8 { key.0 + "kept for cmp".len() as u8 }
#[macro_export]
macro_rules! pick { (other) => { "spare arm" }; (used) => { "used arm" }; }
pub struct Local;
impl Local { fn name() -> String { "any system".into() } }
pub struct Remote;
impl fmt::Display for Remote { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str("the judge's system") } }
pub fn system() -> String { if cfg!(windows) { Remote.to_string() } else { Local::name() } }
pub fn handle() -> *mut std::ffi::c_void { std::ptr::null_mut() }
pub fn bits() -> usize { match usize::BITS { 64 => 64, _ => narrow() } }
fn narrow() -> usize { "kept for 32 bits".len() }
struct Guard;
impl Drop for Guard { fn drop(&mut self) { println!("unwound") } }
fn fail() { panic!("on purpose") }
pub fn unwind() { let guard = Guard; fail(); std::mem::forget(guard) }
"#;

#[test]
fn trimming_keeps_the_program_on_every_system() {
    let package = Package::new(TRAPS);
    let bundle = package
        .contest("bundle main --minify --no-verify")
        .expect(0, &["kept for cmp", "kept for 32 bits"]);
    assert!(!bundle.stdout.contains("spare"), "{}{}", bundle.stderr, bundle.stdout);
    package.write("alone/main.rs", &bundle.stdout.replace("cfg!(windows)", "true"));
    let flags = ["alone/main.rs", "-o", "alone/main", "--edition=2021"];
    run(&mut package.program("rustc", &flags), "").expect(0, &[]);
    let printed = run(&mut package.program(package.root.join("alone/main"), &[]), "").stdout;
    assert_eq!(printed, "displayed 32 2 used arm\nthe judge's system 64\nunwound\n");
}

#[test]
#[ignore = "it downloads and builds several versions of rand"]
fn rand_gives_the_same_numbers_and_fits() {
    let versions = [
        ("0.7", "thread_rng", "plain"),
        ("0.8", "thread_rng", "codeforces"),
        ("0.9", "rng", "codeforces"),
        ("0.10", "rng", "plain"),
    ];
    for (version, fresh, judge) in versions {
        let package = Package::new(&format!(
            r#"
== Cargo.toml
[dependencies]
rand = "{version}"
== main.rs
use rand::prelude::*;
fn main() {{
    let (mut seeded, mut list) = (StdRng::seed_from_u64(7), Vec::from_iter(0..999));
    list.shuffle(&mut seeded);
    println!("{{list:?}} {{}}", seeded.next_u64());
    eprintln!("{{}}", rand::{fresh}().next_u64());
}}
"#
        ));
        let expected = run(&mut package.program("cargo", &["run", "--quiet"]), "").expect(0, &[]);
        package.write(
            "alone/main.rs",
            &package.contest(&format!("bundle main --judge {judge}")).expect(0, &[]).stdout,
        );
        let edition = if judge == "plain" { "--edition=2021" } else { "--edition=2024" };
        let flags = ["alone/main.rs", "-o", "alone/main", edition];
        run(&mut package.program("rustc", &flags), "").expect(0, &[]);
        let [first, second] =
            [(); 2].map(|()| run(&mut package.program(package.root.join("alone/main"), &[]), ""));
        assert_eq!(first.stdout, expected.stdout);
        assert_ne!(first.stderr, second.stderr);
    }
}
