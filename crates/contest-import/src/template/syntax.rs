//! Questions about a template's statements and imports.

use contest_base::syntax::{Kind, NO_FILE, Token, Tokens, lex, walk};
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
        let mentioned = names_in(&tokens_of(&source));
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

fn tokens_of(source: &str) -> Vec<Token> {
    lex::tokenize(source, NO_FILE).map(|lexed| lexed.tokens).unwrap_or_default()
}

/// The identifiers, with those that format strings capture, as `"{n:>3}"` does.
fn names_in(tokens: &[Token]) -> Vec<String> {
    let mut names = Vec::new();
    walk(tokens, &mut |list, at| match list[at].kind {
        Kind::Ident => names.push(list[at].text.to_string()),
        Kind::Literal => {
            let placeholders = list[at].text.split('{').skip(1);
            names.extend(
                placeholders.filter_map(|rest| rest.split([':', '}']).next().map(String::from)),
            );
        }
        _ => {}
    });
    names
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
    } else if let Some(call) = macro_of(statement)
        && calls(statement, "input")
    {
        for field in tokens_of(&call.tokens.to_string()).parts() {
            let colon = field.iter().position(|token| token.is(":")).unwrap_or_default();
            let names = names_in(&field[..colon]);
            variables.0.extend(names.into_iter().filter(|name| name != "mut"));
        }
    }
    variables.0
}
