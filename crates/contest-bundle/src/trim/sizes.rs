//! Says where the bytes of a bundle are, for when it is still too large.
//!
//! ```text
//!   41.2 KiB  rand: distr::uniform::int 9.1 KiB, seq::slice 4 KiB, rng 2.2 KiB
//!    3.5 KiB  the solution
//! ```

use crate::Bundler;
use crate::render::{Renderer, Style};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{NO_FILE, Token, Tokens, lex};
use contest_base::units::Bytes;
use std::cmp::Reverse;

const MODULES_SHOWN: usize = 3;

struct Part {
    name: String,
    size: usize,
}

/// One line for each crate in the minified `text`, the largest first, with its largest modules.
pub fn sizes(bundler: &Bundler, text: &str) -> String {
    let tokens = lex::tokenize(text, NO_FILE).map(|lexed| lexed.tokens).unwrap_or_default();
    let parts = bundler.parts(&tokens);
    let solution = written_size(parts.solution, Style::AsWritten);
    let mut rows = vec![Part { name: "the solution".into(), size: solution }];
    for library in &parts.libraries {
        let mut modules = Vec::new();
        let size = measure(&library.tokens.last_token().inner, "", &mut modules);
        modules.sort_by_key(|module| Reverse(module.size));
        let largest = modules.iter().take(MODULES_SHOWN);
        let largest =
            Vec::from_iter(largest.map(|part| format!("{} {}", part.name, shown(part.size))));
        let krate = bundler.graph.crates.get(library.krate);
        let name = krate
            .map_or_else(|| item::head(library.tokens).name.into(), |k| k.package.name.clone());
        let name =
            if largest.is_empty() { name } else { format!("{name}: {}", largest.join(", ")) };
        rows.push(Part { name, size });
    }
    let notices = text.len().saturating_sub(rows.iter().map(|row| row.size).sum());
    if !parts.libraries.is_empty() {
        rows.push(Part { name: "licence notices and other comments".into(), size: notices });
    }
    rows.sort_by_key(|row| Reverse(row.size));
    rows.iter().map(|row| format!("\n{:>12}  {}", shown(row.size), row.name)).collect()
}

/// Returns the size of a module's `items`, and lists each module below with the size of its own.
fn measure(items: &[Token], prefix: &str, modules: &mut Vec<Part>) -> usize {
    for item in item::split(items).into_iter().map(|range| &items[range]) {
        let head = item::head(item);
        if head.kind == ItemKind::Module {
            let (name, first_below) = (format!("{prefix}{}", head.name), modules.len());
            let whole = measure(&item.last_token().inner, &format!("{name}::"), modules);
            let below: usize = modules[first_below..].iter().map(|module| module.size).sum();
            modules.push(Part { name, size: whole.saturating_sub(below) });
        }
    }
    written_size(items, Style::Minified)
}

fn written_size(tokens: &[Token], style: Style) -> usize {
    let mut renderer = Renderer::default();
    renderer.write(tokens, style);
    renderer.output.text.len()
}

fn shown(size: usize) -> String {
    Bytes(size as u64).to_string()
}
