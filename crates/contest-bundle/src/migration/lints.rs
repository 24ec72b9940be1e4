//! The compiler's lints for what each edition changed.

use contest_base::diagnostic::Diagnostic;

/// A lint for code that compiles on both sides of an edition and behaves differently.
struct Behaviour {
    edition: u16,
    lint: &'static str,
    /// How to write the code so that it means the same on both sides.
    advice: &'static str,
}

const BEHAVIOUR: [Behaviour; 5] = [
    Behaviour {
        edition: 2021,
        lint: "array_into_iter",
        advice: "write `.iter()`, or `IntoIterator::into_iter(array)`",
    },
    Behaviour {
        edition: 2021,
        lint: "rust_2021_incompatible_closure_captures",
        advice: "bind the fields that the closure uses with `let` first",
    },
    Behaviour {
        edition: 2024,
        lint: "boxed_slice_into_iter",
        advice: "write `.iter()`, or `.into_vec().into_iter()`",
    },
    Behaviour {
        edition: 2024,
        lint: "if_let_rescope",
        advice: "write `match`, or bind the value with `let` first",
    },
    Behaviour {
        edition: 2024,
        lint: "tail_expr_drop_order",
        advice: "bind the block's last expression with `let` first",
    },
];

/// Lints for code that an edition would refuse or resolve differently.
struct Syntax {
    edition: u16,
    lints: &'static [&'static str],
}

const SYNTAX: [Syntax; 3] = [
    Syntax { edition: 2018, lints: &["anonymous_parameters", "keyword_idents_2018"] },
    Syntax {
        edition: 2021,
        lints: &[
            "bare_trait_objects",
            "ellipsis_inclusive_range_patterns",
            "non_fmt_panics",
            "rust_2021_incompatible_or_patterns",
            "rust_2021_prefixes_incompatible_syntax",
            "rust_2021_prelude_collisions",
        ],
    },
    Syntax {
        edition: 2024,
        lints: &[
            "dependency_on_unit_never_type_fallback",
            "deprecated_safe_2024",
            "impl_trait_overcaptures",
            "keyword_idents_2024",
            "missing_unsafe_on_extern",
            "rust_2024_guarded_string_incompatible_syntax",
            "rust_2024_incompatible_pat",
            "rust_2024_prelude_collisions",
            "unsafe_attr_outside_unsafe",
        ],
    },
];

/// The lints that tell where code would behave differently in the `newer` edition than in the `older`.
pub fn behaviour_lints(older: u16, newer: u16) -> impl Iterator<Item = &'static str> {
    let between =
        BEHAVIOUR.iter().filter(move |known| older < known.edition && known.edition <= newer);
    between.map(|known| known.lint)
}

/// The lints that tell all that code of edition `own` has to change for the newer `judge`.
pub fn upgrade_lints(own: u16, judge: u16) -> impl Iterator<Item = &'static str> {
    let between = SYNTAX.iter().filter(move |known| own < known.edition && known.edition <= judge);
    behaviour_lints(own, judge).chain(between.flat_map(|known| known.lints).copied())
}

pub fn is_about_behaviour(lint: &str) -> bool {
    BEHAVIOUR.iter().any(|known| known.lint == lint)
}

/// Whether a lint about drop order found nothing that could tell the difference, unless a type
/// parameter has a destructor.
pub fn is_speculative(diagnostic: &Diagnostic) -> bool {
    let destructors = diagnostic
        .children
        .iter()
        .filter(|note| note.message.contains("invokes this custom destructor"));
    let mut files = destructors
        .flat_map(|note| &note.spans)
        .map(|span| span.file_name.to_string_lossy().replace('\\', "/"));
    match diagnostic.code() {
        "if_let_rescope" => files.next().is_none(),
        // Only other destructors run in between, and the standard ones do not observe each other.
        "tail_expr_drop_order" => files.all(|file| {
            ["core", "alloc", "std"]
                .iter()
                .any(|name| file.contains(&format!("library/{name}/src/")))
        }),
        _ => false,
    }
}

/// Why a bundle is refused, given the lint that fired and what it said.
pub fn refusal(lint: &str, message: &str, own: u16, judge: u16) -> String {
    let advice = BEHAVIOUR.iter().find(|known| known.lint == lint).map_or("", |known| known.advice);
    format!(
        "this code is edition {own}, and may behave differently in the judge's edition {judge}: {message}\nTo mean the same in both, {advice}."
    )
}
