//! Lists of the forms that a query may have, such as "`1 l r` (`1 <= l <= r <= n`) — print the sum".

use super::Description;
use super::typography::{COMPARISON, unbracketed};
use crate::format::{Case, Node};
use crate::notation::Expr;
use crate::sentence::{Sentence, pattern};

/// A form as it is written.
struct Form {
    tag: String,
    names: Vec<String>,
    /// The rest of its sentence.
    rest: String,
}

fn form(text: &str) -> Option<Form> {
    let found = pattern!(r"^((?:<v> ?)+)((?:[—:,(-].*)?)$").captures(text)?;
    let written = pattern!(r"\\(?:text|texttt|mathtt|mathrm)\b|\\[ ,;:]|_\{?[ijk]\}?|[⟨⟩⟦⟧{}~]")
        .replace_all(&found[1], " ");
    let mut words = written.split_whitespace().map(String::from);
    let (tag, names) = (words.next()?, words.collect::<Vec<_>>());
    let is_tag =
        text.starts_with('⟦') || text.contains("⟨\\text") || !tag.contains(char::is_alphabetic);
    let are_names = names.iter().all(|name| pattern!(r"^[A-Za-z]+\d?$").is_match(name));
    if !is_tag || !are_names {
        return None;
    }
    Some(Form { tag, names, rest: found[2].into() })
}

impl Description {
    /// Whether lines have been announced that the forms of a query could fill.
    pub(super) fn expects_form(&mut self) -> bool {
        let has_lines = self.announced.as_ref().is_some_and(|count| count.constant().is_none());
        has_lines || self.structure.forms().is_some()
    }

    /// `None` if the sentence is no form, or one whose tag is taken.
    pub(super) fn read_form(&mut self, text: &str) -> Option<()> {
        let Form { tag, names, rest } = form(text)?;
        if let Some(count) = self.announced.take() {
            self.counts.push(count.clone());
            self.structure.open_forms(count);
        }
        if self.structure.forms()?.iter().any(|case| case.tag == tag) {
            return None;
        }
        self.subjects.clear();
        for name in names {
            let name = self.declare(&Expr::name(&name), false, 0)?;
            self.subjects.push(Expr::name(&name));
        }
        let cells = self.subjects.iter().cloned().map(Node::Value).collect();
        self.structure.forms()?.push(Case { tag: tag.clone(), rest: cells });
        self.case = Some(tag);
        // Within a form, `x_i` is just `x`.
        let own_number = pattern!(r"_\{?[ijk]\}?");
        let parts = unbracketed(&rest);
        for limit in &parts.limits {
            self.require(&own_number.replace_all(limit, ""));
        }
        // The rest tells what the query does, so its formulas are not about the input.
        let formulas = pattern!(r"⟨[^⟩]*", COMPARISON, r"[^⟩]*⟩");
        self.explain(&formulas.replace_all(&parts.text, ""));
        Some(())
    }

    /// For queries that are "as described above".
    pub(super) fn read_forms_in_story(&mut self, story: &[Sentence]) {
        if self.announced.is_none() || !self.expects_form() {
            return;
        }
        for sentence in story {
            self.quote.clone_from(&sentence.quote);
            let first_claim = self.claims.len();
            self.read_form(&sentence.text);
            self.rename_claims(first_claim);
        }
    }
}
