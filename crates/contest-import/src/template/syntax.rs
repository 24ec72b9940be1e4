//! Questions about a template's statements and imports.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashSet;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, File, Macro, PatIdent, Stmt, UseTree};

/// Each `input!` statement, with the statements that follow it in its block.
pub fn input_calls(file: &File) -> Vec<&[Stmt]> {
    struct Search<'a>(Vec<&'a [Stmt]>);
    impl<'a> Visit<'a> for Search<'a> {
        fn visit_block(&mut self, block: &'a Block) {
            let places = (0..block.stmts.len()).filter(|&at| calls(&block.stmts[at], "input"));
            self.0.extend(places.map(|at| &block.stmts[at..]));
            visit::visit_block(self, block);
        }
    }
    let mut search = Search(Vec::new());
    search.visit_file(file);
    search.0
}

/// Whether the statement is a call of the macro `name`.
pub fn calls(statement: &Stmt, name: &str) -> bool {
    let last = macro_of(statement).and_then(|call| call.path.segments.last());
    last.is_some_and(|segment| segment.ident == name)
}

/// The first statement, and those after it that could not compile without it.
pub fn dependents(statements: &[Stmt]) -> Vec<&Stmt> {
    let mut gone = HashSet::new();
    let mut found = Vec::new();
    for statement in statements.iter().filter(|statement| !matches!(statement, Stmt::Item(_))) {
        let source = statement.span().source_text().unwrap_or_default();
        let mentioned = names_in(source.parse().unwrap_or_default());
        if found.is_empty() || mentioned.iter().any(|name| gone.contains(name)) {
            gone.extend(variables_of(statement));
            found.push(statement);
        }
    }
    found
}

/// Whether the import brings `name` into scope other than by a glob.
pub fn binds(tree: &UseTree, name: &str) -> bool {
    match tree {
        UseTree::Path(path) => binds(&path.tree, name),
        UseTree::Name(leaf) => leaf.ident == name,
        UseTree::Rename(leaf) => leaf.rename == name,
        UseTree::Group(group) => group.items.iter().any(|tree| binds(tree, name)),
        UseTree::Glob(_) => false,
    }
}

fn macro_of(statement: &Stmt) -> Option<&Macro> {
    match statement {
        Stmt::Macro(call) => Some(&call.mac),
        Stmt::Expr(Expr::Macro(call), _) => Some(&call.mac),
        _ => None,
    }
}

/// The identifiers, with those that format strings capture, as `"{n:>3}"` does.
fn names_in(tokens: TokenStream) -> Vec<String> {
    let names = |token| match token {
        TokenTree::Ident(name) => vec![name.to_string()],
        TokenTree::Group(group) => names_in(group.stream()),
        TokenTree::Literal(literal) => (literal.to_string().split('{').skip(1))
            .filter_map(|rest| rest.split([':', '}']).next().map(String::from))
            .collect(),
        TokenTree::Punct(_) => Vec::new(),
    };
    tokens.into_iter().flat_map(names).collect()
}

/// What a `let` or an `input!` declares.
fn variables_of(statement: &Stmt) -> Vec<String> {
    struct Variables(Vec<String>);
    impl Visit<'_> for Variables {
        fn visit_pat_ident(&mut self, pattern: &PatIdent) {
            self.0.push(pattern.ident.to_string());
        }
    }
    let mut variables = Variables(Vec::new());
    if let Stmt::Local(local) = statement {
        variables.visit_pat(&local.pat);
    } else if let Some(call) = macro_of(statement).filter(|_| calls(statement, "input")) {
        let is =
            |token: &TokenTree, sign| matches!(token, TokenTree::Punct(it) if it.as_char() == sign);
        for field in Vec::from_iter(call.tokens.clone()).split(|token| is(token, ',')) {
            let colon = field.iter().position(|token| is(token, ':')).unwrap_or_default();
            let names = names_in(field[..colon].iter().cloned().collect());
            variables.0.extend(names.into_iter().filter(|name| name != "mut"));
        }
    }
    variables.0
}
