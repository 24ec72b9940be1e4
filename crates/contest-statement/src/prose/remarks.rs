//! Sentences that introduce no value: guarantees, and explanations of what values stand for.

use super::Description;
use super::typography::unbracketed;
use super::values::shown;
use crate::sentence::pattern;

/// Whether a sentence promises something, whatever values and lines it mentions.
pub(super) fn is_promise(text: &str) -> bool {
    pattern!(r"^(?:[a-z]+,? ){0,4}(?:guarantee|constrain|note\b)|^(?:the )?(?:total|sum)\b|^(?:if|otherwise|all)\b")
        .is_match(text)
}

/// Whether a sentence tells what values stand for, or what they are free to be.
fn is_explanation(text: &str) -> bool {
    if pattern!(r"(?:is|also) guaranteed|constraints? on the input").is_match(text) {
        return false;
    }
    let allows = pattern!(
        r"\b(?:may|might) (?:also |not )?[a-z]+|\bcan (?:become|coincide|repeat)\b",
        r"|\bcan (?:also )?(?:be|contain|have) (?:multiple|several|more than|negative|equal|the same|empty|self|loops|repeated|duplicate|greater|larger)",
        r"|\bnot (?:necessarily|guaranteed|bounded|limited)|\bno (?:additional |further )?(?:constraints?|limits?|bounds?)\b"
    );
    let defines = pattern!(
        r"^(?:here,? )?<m> (?:is|are) the\b|^(?:if|otherwise)\b|^(?:the )?nth .* (?:is|are)\b|^<cs> — |^this is the\b",
        r"|\bare (?:numbered|indexed|given in the order)\b"
    );
    // In "each letter is `a` or `b`, representing a colour", a claim comes first.
    let meaning =
        pattern!(r"\b(?:denot|represent|correspond|mean|describ|indicat|stands? for)").find(text);
    let only_gives_meaning = meaning.is_some_and(|found| {
        !pattern!(r"\b(?:is|are|consists?|contains?) [^d]").is_match(&text[..found.end()])
    });
    allows.is_match(text) || defines.is_match(text) || only_gives_meaning
}

impl Description {
    pub(super) fn remark(&mut self, text: &str) {
        let restates = pattern!(
            r"^(?:in other words|that is|that means|this means|i\. ?e|for example|it (?:can|could) be (?:shown|proved|proven))\b"
        );
        let heads_a_list = pattern!(
            r"^(?:additional |further |the )?constrain\w*(?: on the input)?$",
            r"|^it is (?:also )?guaranteed(?: that)?(?: the following(?: conditions)? (?:holds?|are met))?$"
        );
        if heads_a_list.is_match(text) {
            self.is_in_guarantees = true;
            return;
        }
        if restates.is_match(text) {
            return;
        }
        let text = self.with_pronouns_resolved(text);
        if self.is_in_guarantees || !is_explanation(&text) {
            self.guarantee(&text);
            return;
        }
        let parts = unbracketed(&text);
        for limit in &parts.limits {
            self.require(limit);
        }
        self.explain(&format!("{} {}", parts.text, parts.asides.join(", ")));
    }

    /// Requires all of a sentence but for what only explains, in parentheses or at its end.
    fn guarantee(&mut self, text: &str) {
        let explanation =
            pattern!(r"<v>|( — |, (?:representing|denoting|meaning|indicating|i\. ?e)\b)");
        let start = explanation.captures_iter(text).find_map(|found| found.get(1));
        let (main, explanation) = text.split_at(start.map_or(text.len(), |found| found.start()));
        let restated = pattern!(r" ?\((?:(?:i\. ?e|that is)(?:<v>|[^()⟨⟦])*|⟨\\sum[^⟩]*⟩)\)$");
        let mut required = restated.replace(main, "").into_owned();
        let asides = pattern!(r"<v>|( ?\([a-z][^()⟨]*\))");
        for aside in asides.captures_iter(main).filter_map(|found| found.get(1)) {
            required = required.replacen(aside.as_str(), "", 1);
            self.explain(aside.as_str());
        }
        self.require(&required);
        self.explain(explanation);
    }

    /// Puts the values that were introduced last for "this string", "all numbers" and the like.
    fn with_pronouns_resolved(&self, text: &str) -> String {
        const LEAD: &str = "^((?:it is (?:also )?guaranteed,? that )?)";
        let subjects: Vec<_> = self.subjects.iter().map(shown).collect();
        let Some(last) = subjects.last() else { return text.into() };
        let letters = pattern!(
            LEAD,
            r"(?:each|every|all)(?: of)?(?: these| the| its)? (?:characters?|symbols?|letters?)(?: (?:in|of) (?:the|this|each) [a-z]+)? (?:is|are|can be)"
        );
        let texts = pattern!(
            LEAD,
            r"(?:(?:this|the|each|all|both|these|the given) (?:strings?|lines?|words?|rows?)|it) ((?:only )?(?:consists?|contains?))"
        );
        let length = pattern!(
            LEAD,
            r"(?:its length|the length of (?:the|this|each) (?:string|word|line)) ([a-z])"
        );
        let numbers = pattern!(
            LEAD,
            r"all (?:of )?(?:the |these |given )*(?:them|values|numbers|integers|elements|strings|points|pairs)(?: (?:in|of) the [a-z]+)? are"
        );
        let all =
            if subjects.len() == 1 { last.clone() } else { format!("({})", subjects.join(", ")) };
        let text = letters.replace(text, format!("${{1}}each character of ⟨{last}⟩ is"));
        let text = texts.replace(&text, format!("${{1}}⟨{last}⟩ $2"));
        let text = length.replace(&text, format!("${{1}}the length of ⟨{last}⟩ $2"));
        let array = pattern!(
            LEAD,
            r"(?:the|these|this)(?: given)? (?:array|sequence|numbers|integers|elements) (is|are|forms?)\b"
        );
        let text = array.replace(&text, format!("${{1}}⟨{all}⟩ $2"));
        numbers.replace(&text, format!("${{1}}⟨{all}⟩ are")).into_owned()
    }
}
