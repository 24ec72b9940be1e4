//! Between an input's text and its table.

use super::{Layout, ScopeId, Step, Table};
use crate::facts::Kind;
use crate::notation::HUGE;

impl<'a> Table<'a> {
    /// Reads words as `input!` does. `None` unless the format takes exactly all of them.
    /// A word that should be a number and is not counts as 0, so that kinds can be found out.
    pub fn read(layout: &'a Layout, input: &str) -> Option<Self> {
        if let Some(form) = &layout.case_form {
            return form.read(layout, input);
        }
        let mut table = Self::new(layout);
        let words: Vec<_> = input.split_whitespace().collect();
        let mut rest = &words[..];
        table.read_steps(&layout.steps, &mut rest)?;
        rest.is_empty().then_some(table)
    }

    fn read_steps(&mut self, steps: &[Step], words: &mut &[&str]) -> Option<()> {
        for step in steps {
            match step {
                Step::Literal(text) => {
                    let word = words.split_off_first()?;
                    if word != text {
                        return None;
                    }
                }
                Step::Value(id) => {
                    let word = *words.split_off_first()?;
                    let number = match self.layout.variables[*id].kind {
                        Kind::Text => word.chars().count() as i128,
                        Kind::Decimal => word.parse::<f64>().map_or(0, |number| number as i128),
                        Kind::Integer => word.parse().unwrap_or(0),
                    };
                    self.numbers[*id].push(number.clamp(-HUGE, HUGE));
                    self.texts[*id].push(word.into());
                }
                Step::Line(cells) => self.read_steps(cells, words)?,
                Step::Choice(forms) => {
                    let tag = words.first().copied();
                    let mut is_known = false;
                    for form in forms {
                        let Step::Repeat(scope, _) = form else { continue };
                        let is_it = !is_known && self.layout.tag(*scope) == tag;
                        self.open(*scope, is_it.into())?;
                        is_known |= is_it;
                    }
                    if !is_known {
                        return None;
                    }
                    self.read_steps(forms, words)?;
                }
                Step::Repeat(scope, body) => {
                    if let Some(length) = self.layout.length(*scope) {
                        let count = usize::try_from(self.evaluate(length)?).ok();
                        // Of all the rows, one may be empty, as the last of a triangle is.
                        self.open(*scope, count.filter(|count| *count <= words.len() + 1)?)?;
                    }
                    for row in self.rows(*scope) {
                        self.go_to(*scope, row);
                        self.read_steps(body, words)?;
                    }
                }
            }
        }
        Some(())
    }

    pub fn render(&self) -> String {
        if let Some(form) = &self.layout.case_form {
            return form.render(self);
        }
        let mut text = String::new();
        self.render_steps(&self.layout.steps, &mut text);
        text
    }

    /// How many words one row of a repetition has that is not inside another.
    pub fn words_in_row(&self, scope: ScopeId, row: usize) -> usize {
        let mut text = String::new();
        self.go_to(scope, row);
        for step in &self.layout.steps {
            if let Step::Repeat(its, body) = step
                && *its == scope
            {
                self.render_steps(body, &mut text);
            }
        }
        text.split_whitespace().count()
    }

    /// Each word is followed by a space, which the end of its line replaces.
    fn render_steps(&self, steps: &[Step], text: &mut String) {
        for step in steps {
            match step {
                Step::Literal(word) => push_word(text, word),
                Step::Value(id) => {
                    let row = self.row(self.layout.variables[*id].scope);
                    let mut digits = itoa::Buffer::new();
                    let number = self.numbers[*id][row];
                    let word = match (self.texts[*id].get(row), i64::try_from(number)) {
                        (Some(word), _) => word,
                        (None, Ok(narrow)) => digits.format(narrow),
                        (None, Err(_)) => digits.format(number),
                    };
                    push_word(text, word);
                }
                Step::Line(cells) => {
                    self.render_steps(cells, text);
                    text.truncate(text.trim_end_matches(' ').len());
                    text.push('\n');
                }
                Step::Choice(forms) => self.render_steps(forms, text),
                Step::Repeat(scope, body) => {
                    for row in self.rows(*scope) {
                        self.go_to(*scope, row);
                        self.render_steps(body, text);
                    }
                }
            }
        }
    }
}

fn push_word(text: &mut String, word: &str) {
    text.push_str(word);
    text.push(' ');
}
