//! Finds the Rust starter code in a paste, and completes it into a solution that builds.

use anyhow::{Context, Result, anyhow, bail, ensure};
use syn::spanned::Spanned;
use syn::{FnArg, ImplItem, ImplItemFn, Item, Pat, ReturnType, Type};

/// The words that the types which the driver can read and show are made of.
const KNOWN_WORDS: &[&str] = &[
    "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "isize", "usize", "f32", "f64", "bool",
    "char", "String", "Vec", "Option", "Box", "Rc", "RefCell", "ListNode", "TreeNode", "mut",
    "Self",
];

pub struct Starter {
    pub code: String,
    /// What each line of a case's input is.
    pub arguments: Vec<String>,
    pub has_floats: bool,
    pub returns_list: bool,
    /// It shortens a list in place and returns the new length.
    pub returns_length: bool,
}

pub fn find(text: &str) -> Result<Starter> {
    let mut code = code_lines(text);
    let file = crate::bundle::parse_file(&code)
        .map_err(|cause| anyhow!("the starter code is not Rust: {cause}"))?;
    let blocks = file
        .items
        .iter()
        .filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None });
    let source = |node: &dyn Spanned| &code[node.span().byte_range()];
    let block = blocks
        .rev()
        .filter(|block| block.trait_.is_none())
        .max_by_key(|block| source(&block.self_ty) == "Solution");
    let block = block.context("there is no Rust starter code: no line starts with `impl`")?;
    let class = source(&block.self_ty);
    let functions: Vec<_> = block
        .items
        .iter()
        .filter_map(|item| if let ImplItem::Fn(function) = item { Some(function) } else { None })
        .collect();
    let is_method = |function: &&&ImplItemFn| function.sig.receiver().is_some();
    let constructor = functions.iter().find(|function| function.sig.ident == "new");
    let entry = constructor
        .or(functions.iter().find(|function| matches!(function.vis, syn::Visibility::Public(_))))
        .or(functions.first());
    let entry = entry.context("the starter code has no function")?;
    ensure!(
        !is_method(&entry),
        "`{}` calls into the site's own code through `self`, which cannot run here",
        entry.sig.ident
    );
    let methods = functions.iter().filter(is_method).filter(|_| constructor.is_some());

    let (mut calls, mut arguments, mut results) = (Vec::new(), Vec::new(), String::new());
    for function in [entry].into_iter().chain(methods) {
        let name = &function.sig.ident;
        let check = |kind: &Type, what: &str| {
            let mut words =
                source(kind).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            ensure!(
                words.all(|word| KNOWN_WORDS.contains(&word) || word == class),
                "{what} of `{name}` has the type `{}`, which the driver does not know",
                source(kind)
            );
            Ok(())
        };
        arguments.clear();
        for argument in &function.sig.inputs {
            let FnArg::Typed(argument) = argument else { continue };
            let Pat::Ident(binding) = &*argument.pat else {
                bail!("an argument of `{name}` has no plain name")
            };
            check(&argument.ty, &format!("the argument `{}`", binding.ident))?;
            arguments.push(format!(
                "{}{}",
                if matches!(*argument.ty, Type::Reference(_)) { "&mut " } else { "" },
                binding.ident
            ));
            results +=
                if matches!(*argument.ty, Type::Reference(_)) { source(&argument.ty) } else { "" };
        }
        if let ReturnType::Type(_, kind) = &function.sig.output {
            check(kind, "the result")?;
            results += &format!(" -> {}", source(kind));
        }
        calls.push(format!("{name}({})", arguments.join(", ")));
    }
    let call = format!("\nleetcode_driver::main!({class}::{});\n", calls.join(", "));

    let empty = functions
        .iter()
        .filter(|function| function.block.stmts.is_empty())
        .map(|function| function.block.span().byte_range());
    for body in empty.rev().collect::<Vec<_>>() {
        code.replace_range(body, "{\n        todo!()\n    }");
    }
    let is_design = constructor.is_some();
    Ok(Starter {
        code: code + &call,
        arguments: if is_design {
            vec!["method names".into(), "argument lists".into()]
        } else {
            arguments
        },
        has_floats: results.contains("f64") || results.contains("f32"),
        returns_list: !is_design && results.contains("Vec"),
        returns_length: !is_design
            && results.starts_with("&mut Vec")
            && results.ends_with("-> i32"),
    })
}

/// The `use`, `struct` and `impl` items among the paste's lines, without the site's comments.
fn code_lines(text: &str) -> String {
    let mut code = String::new();
    let mut depth = 0;
    for line in text.lines().map(str::trim_end) {
        let words: Vec<_> =
            line.split([' ', '{', ';']).filter(|word| !["", "pub"].contains(word)).collect();
        let starts = match words[..] {
            ["use", path, ..] => path.contains("::") && line.ends_with(';'),
            // A statement may show a struct in C; one of Rust's has an impl.
            ["struct", name, ..] => line.contains('{') && text.contains(&format!("impl {name}")),
            ["impl", ..] => line.contains('{'),
            _ => false,
        };
        if depth > 0 || starts {
            if depth == 0 && words[0] != "use" && !code.is_empty() {
                code.push('\n');
            }
            code += &format!("{line}\n");
            depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        }
    }
    code
}
