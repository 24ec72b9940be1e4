//! Takes a sentence apart phrase by phrase.

use super::{Regex, pattern};

/// What is left of a sentence, as known phrases are taken out of it. The sentence is understood
/// only if the rest are words that mean nothing, so an unknown "not" or "except" is never lost.
#[derive(Clone)]
pub struct Phrases {
    rest: String,
}

impl Phrases {
    pub fn new(text: &str) -> Self {
        Self { rest: text.into() }
    }

    pub fn rest(&self) -> &str {
        &self.rest
    }

    /// Takes out the first match, and returns those of its groups that took part.
    pub fn take(&mut self, pattern: &Regex) -> Option<Vec<String>> {
        let found = pattern.captures(&self.rest)?;
        let groups = found.iter().skip(1).flatten().map(|group| group.as_str().into()).collect();
        let range = found.get(0)?.range();
        self.rest.replace_range(range, " ");
        Some(groups)
    }

    /// Takes out every match, and says whether there was one.
    pub fn remove(&mut self, pattern: &Regex) -> bool {
        let mut was_there = false;
        while self.take(pattern).is_some() {
            was_there = true;
        }
        was_there
    }

    /// Whether nothing is left but `fillers` and words that never matter.
    pub fn has_only(&self, fillers: &Regex) -> bool {
        let mut phrases = self.clone();
        phrases.remove(fillers);
        phrases.remove(pattern!(
            r"\b(?:an?|the|is|are|of|all|each|both|and|that|which|given|in|input)\b",
            "|である|であり|です|ます|それぞれ|すべて|全て|いずれも|ともに|共に|入力|与えられ[るた]?",
            "|かつ|[はがのでに]"
        ));
        phrases.rest.chars().all(|sign| " ,".contains(sign))
    }
}
