//! Digests of answers that do not depend on the order of the lists whose order is free.
//!
//! Such a list's digest is the sum of its items' digests, so nothing has to be held or sorted.

use contest_workspace::suite::{Order, trimmed_lines};
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Lists that are nested deeper are not taken for JSON.
const MAX_DEPTH: usize = 100;

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The order of the lists inside a list of this order.
pub fn inner(order: Order) -> Order {
    if order == Order::Deep { Order::Deep } else { Order::Fixed }
}

/// The digest of a list so far, with one more item.
fn with_item(list: u64, item: u64, order: Order) -> u64 {
    if order == Order::Fixed { hash((list, item)) } else { list.wrapping_add(item) }
}

fn of_list(items: impl Iterator<Item = u64>, order: Order) -> u64 {
    hash(items.fold(0, |list, item| with_item(list, item, order)))
}

/// Plain text is a list of lines, each a list of words. A single line is just the list of its words.
pub fn of_text(text: &str, order: Order) -> u64 {
    let of_line = |line: &str, order| of_list(line.split_ascii_whitespace().map(hash), order);
    if trimmed_lines(text).count() == 1 {
        return of_line(text, order);
    }
    of_list(trimmed_lines(text).map(|line| of_line(line, inner(order))), order)
}

#[derive(Clone, Copy, Default)]
pub struct Json {
    pub digest: u64,
    /// Whether a number is not written as an integer, and so may equal one that is written otherwise.
    pub has_floats: bool,
}

/// `None` if the text is not JSON.
pub fn of_json(text: &str, order: Order) -> Option<Json> {
    of_value(serde_json::from_str(text).ok()?, order, 0)
}

fn of_value(value: &RawValue, order: Order, depth: usize) -> Option<Json> {
    let text = value.get();
    if text.starts_with('[') {
        if depth == MAX_DEPTH {
            return None;
        }
        return value.deserialize_seq(List { order, depth }).ok();
    }
    if text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
        let digest = hash(if text == "-0" { "0" } else { text });
        return Some(Json { digest, has_floats: text.contains(['.', 'e', 'E']) });
    }
    let spelling = text.parse::<serde_json::Value>().ok()?.to_string();
    Some(Json { digest: hash(spelling), has_floats: false })
}

/// Reads a list one item at a time.
struct List {
    order: Order,
    depth: usize,
}

impl<'a> Visitor<'a> for List {
    type Value = Json;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Json, A::Error> {
        let mut list = Json::default();
        while let Some(item) = items.next_element()? {
            let item = of_value(item, inner(self.order), self.depth + 1);
            let item = item.ok_or_else(|| serde::de::Error::custom("nested too deep"))?;
            list.digest = with_item(list.digest, item.digest, self.order);
            list.has_floats |= item.has_floats;
        }
        Ok(Json { digest: hash(list.digest), ..list })
    }
}
