//! Lays out the pieces of Rust that call the driver.

/// `head { body }`, with the body indented on lines of its own.
pub fn block(head: &str, body: &str) -> String {
    let indent = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    format!("{head} {{\n{}}}", body.lines().map(indent).collect::<String>())
}

pub fn closure(parameters: &str, steps: &[String]) -> String {
    block(&format!("|{parameters}|"), &steps.join("\n"))
}

pub fn driver_line(call: &str) -> String {
    format!("leetcode_driver::main!({call});\n")
}

/// Items that the site has, and that a bundle therefore leaves out.
pub fn stand_ins(items: &[String]) -> String {
    let remark = "// Stand-ins for the site's own code. The bundle leaves them out.";
    format!("\n{}\n", block("leetcode_driver::site!", &format!("{remark}\n{}", items.join("\n\n"))))
}
