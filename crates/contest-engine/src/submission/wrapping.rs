//! The comment `// wraps`, which says that a line overflows on purpose.
//!
//! A build with overflow checks would stop at such a line, and a real overflow behind it would go
//! unseen. So for that build each operator there becomes a call, and no line changes its number:
//!
//! ```text
//! h = h * 31; // wraps    ->    h = crate::wraps::Integer::mul((h ).clone(), ( 31).clone()); // wraps
//! ```
//!
//! The `clone` makes a number of a reference to one.

use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, ExprBinary, ExprMethodCall};

/// The first word of the comment.
pub const WRAPS: &str = "wraps";

const MODULE: &str = "
#[allow(dead_code)]
mod wraps {
    pub trait Integer {
        fn add(self, other: Self) -> Self;
        fn sub(self, other: Self) -> Self;
        fn mul(self, other: Self) -> Self;
    }
    macro_rules! integers { ($($t:ty)*) => { $(
        impl Integer for $t {
            fn add(self, other: Self) -> Self { self.wrapping_add(other) }
            fn sub(self, other: Self) -> Self { self.wrapping_sub(other) }
            fn mul(self, other: Self) -> Self { self.wrapping_mul(other) }
        }
    )* } }
    integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}
";

/// The numbers of the lines that have the comment, or that follow a line with nothing else on it.
pub fn marked_lines(text: &str) -> Vec<usize> {
    let is_mark = |comment: &str| {
        let first_word = comment.trim_start().split(|c: char| !c.is_alphanumeric()).next();
        first_word.is_some_and(|word| word.eq_ignore_ascii_case(WRAPS))
    };
    let mut marked = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if line.split("//").skip(1).any(is_mark) {
            marked.push(if line.trim_start().starts_with("//") { number + 1 } else { number });
        }
    }
    marked
}

/// `None` if there is nothing to rewrite. The result does not compile if an operand is no integer.
pub fn rewritten(program: &str) -> Option<String> {
    let marked = marked_lines(program);
    if marked.is_empty() {
        return None;
    }
    let mut rewriter = Rewriter { program, marked, text: String::new(), copied: 0 };
    rewriter.visit_file(&syn::parse_str(program).ok()?);
    if rewriter.copied == 0 {
        return None;
    }
    Some(rewriter.text + &program[rewriter.copied..] + MODULE)
}

struct Rewriter<'a> {
    program: &'a str,
    marked: Vec<usize>,
    text: String,
    /// How many bytes of `program` are accounted for in `text`.
    copied: usize,
}

impl Rewriter<'_> {
    /// Edits come in the order of the text.
    fn replace(&mut self, range: Range<usize>, new: &str) {
        self.text += &self.program[self.copied..range.start];
        self.text += new;
        self.copied = range.end;
    }
}

impl Visit<'_> for Rewriter<'_> {
    fn visit_expr_binary(&mut self, binary: &ExprBinary) {
        let (function, assigns) = match binary.op {
            BinOp::Add(_) => ("add", false),
            BinOp::Sub(_) => ("sub", false),
            BinOp::Mul(_) => ("mul", false),
            BinOp::AddAssign(_) => ("add", true),
            BinOp::SubAssign(_) => ("sub", true),
            BinOp::MulAssign(_) => ("mul", true),
            _ => return visit::visit_expr_binary(self, binary),
        };
        let (left, end) = (binary.left.span(), binary.right.span().byte_range().end);
        let target = &self.program[left.byte_range()];
        // `a += b` becomes `a = add(a, b)`, which would repeat any call in `a`.
        let cannot_repeat = assigns && target.contains(['(', '{', '\n']);
        if !self.marked.contains(&left.start().line) || cannot_repeat {
            return visit::visit_expr_binary(self, binary);
        }
        let call = format!("crate::wraps::Integer::{function}((");
        let mut operator = ").clone(), (".to_owned();
        if assigns {
            operator = format!("= {call}{target}{operator}");
        } else {
            self.replace(left.byte_range().start..left.byte_range().start, &call);
        }
        self.visit_expr(&binary.left);
        self.replace(binary.op.span().byte_range(), &operator);
        self.visit_expr(&binary.right);
        self.replace(end..end, ").clone())");
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        self.visit_expr(&call.receiver);
        if call.method == "pow" && self.marked.contains(&call.method.span().start().line) {
            self.replace(call.method.span().byte_range(), "wrapping_pow");
        }
        call.args.iter().for_each(|argument| self.visit_expr(argument));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_comment_covers_its_line_or_the_next() {
        let text =
            "a // wraps\nb\n  // Wraps: a hash\nc\nd // never wraps\ne // wrapsody\nf //wraps";
        assert_eq!(marked_lines(text), [1, 4, 7]);
    }

    #[test]
    fn only_marked_operators_become_calls() {
        for (line, expected) in [
            ("h = é * 31 + x;", "h=add((mul((é),(31))),(x));"),
            ("a[i] -= b.pow(2) / -c;", "a[i]=sub((a[i]),(b.wrapping_pow(2)/-c));"),
            ("*next() += *p * 2;", "*next()+=mul((*p),(2));"),
        ] {
            let text = rewritten(&format!("fn f() {{\n{line} // wraps\na + b\n}}")).unwrap();
            let text = text.replace("crate::wraps::Integer::", "").replace(".clone()", "");
            let lines: Vec<_> = text.lines().map(|line| line.replace(' ', "")).collect();
            assert_eq!(lines[1..3], [format!("{expected}//wraps"), "a+b".into()]);
        }
        assert_eq!(rewritten("fn f() { a / b } // wraps"), None);
    }
}
