//! Reads an input that is described in English sentences, where no format is shown.
//!
//! "Each of the next `m` lines contains two integers `u` and `v` (`1 <= u, v <= n`) — a road" has
//!
//! - a *head*, which tells on which [`lines`] the values stand,
//! - [`items`], which are the values with their nouns and adjectives,
//! - *limits* in parentheses, and
//! - an *explanation* of what the values stand for.
//!
//! The heads and items make the format, which the samples then have to fit. All else becomes
//! [`Claim`]s, which [`wording`](crate::wording) turns into rules like any other constraint.

mod items;
mod lines;
mod names;
mod queries;
mod remarks;
mod structure;
mod typography;
mod values;

use crate::format::Candidate;
use crate::notation::Expr;
use crate::sentence::{self, Sentence, pattern};
use crate::task::{Part, Version};
use items::Items;
use lines::Place;
use names::Renames;
use structure::Structure;
use typography::{Unbracketed, even_sentences, unbracketed};

/// Where a statement leaves out how often something repeats, this many values are tried as the count.
const MOST_LIKELY_COUNTS: usize = 3;
/// A longer description is refused, so that no page makes an import slow.
const MOST_SENTENCES: usize = 100;
const MOST_VARIABLES: usize = 60;

/// Something that the description says of the values.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub sentence: Sentence,
    /// The tag of the queries that this is about, if it is not about all.
    pub case: Option<String>,
    /// The values that were introduced last.
    pub subjects: Vec<Expr>,
    /// An explanation need not be understood, unless it has words that could restrict the input.
    pub is_explanation: bool,
}

/// The formats that the description may mean, the most likely first.
pub(crate) fn candidates(version: Version) -> Vec<Candidate> {
    let sentences_of = |part| -> Vec<_> {
        version.blocks(part).flat_map(|block| even_sentences(block.text())).collect()
    };
    let (sentences, story) = (sentences_of(Part::Input), sentences_of(Part::Story));
    let mut found = Vec::new();
    if sentences.len() > MOST_SENTENCES {
        return found;
    }
    for count_choice in 0..MOST_LIKELY_COUNTS {
        let mut description = Description { count_choice, ..Description::default() };
        found.extend(description.read(&sentences, &story));
        if !description.has_chosen_a_count {
            break;
        }
    }
    found
}

#[derive(Default)]
struct Description {
    structure: Structure,
    claims: Vec<Claim>,
    /// The variables so far.
    names: Vec<String>,
    /// Those of them that the statement writes with a subscript.
    subscripted: Vec<String>,
    renames: Renames,
    /// The lengths of the repetitions so far.
    counts: Vec<Expr>,
    /// The count from "then `m` lines follow", until a sentence says what is on those lines.
    announced: Option<Expr>,
    /// The values of the last sentence that introduced any.
    subjects: Vec<Expr>,
    /// For a later text "of the same length".
    last_text_length: Option<Expr>,
    /// The sentence that is being read, as the statement has it.
    quote: String,
    /// Whether that sentence has a single item.
    is_only_item: bool,
    /// The tag of the form of a query that is being read.
    case: Option<String>,
    /// Whether the sentences are the items under "Additional constraints:".
    is_in_guarantees: bool,
    /// Which of the likely counts to take, where the statement gives none.
    count_choice: usize,
    has_chosen_a_count: bool,
}

impl Description {
    fn read(&mut self, sentences: &[Sentence], story: &[Sentence]) -> Option<Candidate> {
        for (at, sentence) in sentences.iter().enumerate() {
            self.quote.clone_from(&sentence.quote);
            let first_claim = self.claims.len();
            self.read_sentence(&sentence.text, sentences.get(at + 1))?;
            self.rename_claims(first_claim);
            if self.names.len() > MOST_VARIABLES {
                return None;
            }
        }
        self.read_forms_in_story(story);
        let nodes = std::mem::take(&mut self.structure).finish(&self.names)?;
        let claims = std::mem::take(&mut self.claims);
        Some(Candidate { nodes, claims, words: Vec::new(), counts_down: false })
    }

    /// `None` if the sentence introduces values that cannot be placed.
    fn read_sentence(&mut self, text: &str, next: Option<&Sentence>) -> Option<()> {
        if self.expects_form() && self.read_form(text).is_some() {
            return Some(());
        }
        self.case = None;
        if remarks::is_promise(text) || self.is_in_guarantees && !text.contains(" line") {
            self.remark(text);
            return Some(());
        }
        let mut parts = unbracketed(text);
        let count = lines::take_line_count(&mut parts.text, &self.names);
        let mut limited = items::limited_names(&parts.limits, &self.names);
        if let (true, Some(next)) = (limited.is_empty(), next) {
            // "Each line has `m` integers. The `j`-th is `a_{i,j}` (`0 <= a_{i,j} <= 9`)."
            limited = items::limited_names(&unbracketed(&next.text).limits, &self.names);
            limited.retain(|name| !name.parts().is_empty() && next.text.contains("nth"));
        }
        let found = items::items(&parts.text, &self.names, &limited);
        let mut place = lines::place(&found.head);
        // After a lone count, "each game" can only be what it counts.
        let follows_lone_count =
            self.names.len() == 1 && count.is_none() && self.announced.is_none();
        if follows_lone_count
            && pattern!(r"\beach (?:[a-z]+ )?[a-z]+").is_match(&found.head)
            && !found.head.contains("lines")
        {
            place = Place::FirstLine;
        }
        let has_rows = count.is_some() || self.announced.is_some();
        let is_placed = match place {
            Place::FirstLine | Place::NextLine | Place::SameLine => true,
            Place::EachLine => has_rows || found.head.contains("lines"),
            Place::Unsaid => {
                has_rows || self.names.is_empty() && pattern!("[a-z]{2}").is_match(&found.head)
            }
        };
        if !found.items.is_empty() && is_placed {
            self.introduce(&found, place, count)?;
            self.claim_rest(&found, &parts);
            return Some(());
        }
        let announces_rows = pattern!(r"\b(?:next|following) lines\b").is_match(&parts.text)
            && !pattern!("test|case").is_match(&parts.text);
        if count.is_some() || announces_rows {
            self.announced = count.or_else(|| self.likely_count());
            self.subjects.clear();
            self.claim_rest(&Items { explanation: parts.text.clone(), ..Items::default() }, &parts);
        } else if !lines::is_announcement(&parts.text) || !parts.limits.is_empty() {
            self.remark(text);
        }
        Some(())
    }

    /// Adds a sentence's values to the format. `count` is the number of lines that it gives.
    fn introduce(&mut self, found: &Items, place: Place, count: Option<Expr>) -> Option<()> {
        let is_variable = |count: &Expr| count.constant().is_none();
        let announced = self.announced.take();
        let rows = match place {
            Place::FirstLine => {
                if self.structure.has_lines() {
                    let given = count.or(announced).filter(|count| count.as_name().is_some());
                    let count = given.or_else(|| self.likely_count())?;
                    self.open_group(count);
                }
                None
            }
            Place::EachLine => Some(count.or(announced).or_else(|| self.likely_count())?),
            Place::NextLine => count.or(announced.filter(is_variable)),
            Place::SameLine | Place::Unsaid => count.or(announced.filter(is_variable)),
        };
        // "The next `t` lines" are the test cases themselves.
        let mut rows = rows.filter(|rows| !self.structure.is_count_of_tests(rows));
        let has_a_line_each = found.has_one_text_for_each(rows.as_ref());
        if has_a_line_each {
            rows = None;
        }
        let is_same_line = place == Place::SameLine && rows.is_none();
        let depth = match &rows {
            Some(_) => self.structure.depth() + 1,
            None if is_same_line => self.structure.depth_of_last_line(),
            None => self.structure.depth(),
        };
        self.subjects.clear();
        self.is_in_guarantees = false;
        self.is_only_item = found.items.len() == 1;
        let mut cells = Vec::new();
        for item in &found.items {
            cells.extend(self.cells(item, depth)?);
        }
        if has_a_line_each {
            for cell in cells {
                self.structure.add_line(vec![cell]);
            }
        } else if let Some(rows) = rows {
            let rows = self.in_sight(&rows, depth - 1)?;
            self.counts.push(rows.clone());
            self.structure.add_rows(rows, cells);
        } else if is_same_line {
            self.structure.extend_last_line(cells)?;
        } else {
            self.structure.add_line(cells);
        }
        let words = format!("{} {}", found.head, found.explanation);
        if let [count] = &self.subjects[..]
            && self.names.len() == 1
            && lines::counts_tests(&words)
        {
            self.open_group(count.clone());
        }
        Some(())
    }

    /// Starts a group of lines that is repeated. After a lone count, the groups are test cases.
    fn open_group(&mut self, count: Expr) {
        self.counts.push(count.clone());
        if self.names.len() == 1 {
            self.structure.open_tests(count);
        } else {
            self.structure.open_group(count);
        }
    }

    fn claim_rest(&mut self, found: &Items, parts: &Unbracketed) {
        for limit in &parts.limits {
            self.require(limit);
        }
        self.explain(&format!("{} {}, {}", found.head, found.explanation, parts.asides.join(", ")));
    }

    fn require(&mut self, text: &str) {
        self.add_claim(text, false);
    }

    fn explain(&mut self, text: &str) {
        self.add_claim(text, true);
    }

    fn add_claim(&mut self, text: &str, is_explanation: bool) {
        let text = sentence::tidy(&text.replace(typography::LIMITS_MARK, ""));
        if !text.is_empty() {
            let subjects =
                self.subjects.iter().map(|it| Expr::name(it.as_name().unwrap_or_default()));
            self.claims.push(Claim {
                sentence: Sentence { quote: self.quote.clone(), text },
                case: self.case.clone(),
                subjects: subjects.collect(),
                is_explanation,
            });
        }
    }

    /// A single value that may be a count: those that count nothing yet come first, and of those
    /// the latest. The samples decide whether it was the right one.
    fn likely_count(&mut self) -> Option<Expr> {
        self.has_chosen_a_count = true;
        let mut singles = self.structure.single_values();
        singles.reverse();
        singles.sort_by_key(|single| self.counts.contains(single));
        singles.into_iter().nth(self.count_choice)
    }
}
