//! The formats that a statement may mean, the most likely first.

use super::cells::{self, WORD_LENGTH, is_placeholder};
use super::fold::{INDEX, Piece, fold};
use super::{Candidate, Case, Counter, Node, Spelled};
use crate::notation::Expr;
use crate::sentence::pattern;
use crate::task::{Block, Part, Version};

/// Spaces in TeX mean nothing, so each run may be a word's letters. This many runs are tried both
/// ways, and the rest go with the last of them.
const MOST_DOUBTFUL_RUNS: usize = 5;
/// A longer format is refused, since folding it would be slow.
const MOST_BYTES: usize = 4000;
const MOST_LINES: usize = 100;

/// A format's lines, and the forms that replace the body of one repetition among them.
struct Outline {
    pieces: Vec<Piece>,
    filling: Option<(usize, Vec<Piece>)>,
}

pub(crate) fn candidates(version: Version) -> Vec<Candidate> {
    let mut found = Vec::new();
    let blocks = preformatted(version, Part::Input);
    let Some((main, details)) = blocks.split_first() else { return found };
    let mut names = Vec::new();
    let Some(main) = lines(main, &mut names) else { return found };
    let sources = [details.to_vec(), preformatted(version, Part::Story), quoted_forms(version)];
    let forms: Vec<_> = sources.iter().filter_map(|it| forms_of(it, &mut names.clone())).collect();
    let filled = |pieces: Vec<Piece>, at: usize| {
        forms.iter().map(move |forms| Outline {
            pieces: pieces.clone(),
            filling: Some((at, forms.clone())),
        })
    };
    let plain = |pieces| Outline { pieces, filling: None };
    let mut outlines = Vec::new();
    outlines.extend(
        placeholder(&main, !details.is_empty()).into_iter().flat_map(|at| filled(main.clone(), at)),
    );
    // Further blocks may go on with the input, or only explain it.
    if !details.is_empty() {
        outlines.extend(lines(&blocks.join("\n"), &mut names.clone()).map(plain));
    }
    outlines.push(plain(main.clone()));
    // "Then `T` test cases follow" shows no line for them.
    for count in ["T", "Q"].into_iter().filter(|count| names.iter().any(|name| name == count)) {
        let counter =
            Counter { index: INDEX.into(), first: Expr::Number(1), last: Expr::name(count) };
        outlines.extend(filled(
            [&main[..], &[Piece::Repeat(counter, Vec::new())]].concat(),
            main.len(),
        ));
    }
    for outline in &outlines {
        let mut runs = 0;
        let mut choice = 0;
        while choice < 1 << runs.min(MOST_DOUBTFUL_RUNS) {
            let mut builder = Builder { spelled_runs: choice, ..Builder::default() };
            found.extend(builder.candidate(outline));
            (runs, choice) = (builder.runs, choice + 1);
        }
    }
    found
}

fn preformatted(version: Version, part: Part) -> Vec<String> {
    let text = |block: &Block| match block {
        Block::Pre(text) => Some(text.clone()),
        _ => None,
    };
    version.blocks(part).filter_map(text).take(MOST_LINES).collect()
}

fn lines(text: &str, names: &mut Vec<String>) -> Option<Vec<Piece>> {
    if text.len() > MOST_BYTES || text.lines().count() > MOST_LINES {
        return None;
    }
    // "1st query" and "$Q$ 個目のクエリ" are `query_1` and `query_Q`.
    let numbered = pattern!(
        r"(?m)^\W*?(\w+)\$? ?(?:-?(?:st|nd|rd|th) |[番個つ]目の)(?:query|test|case|クエリ|テスト).*$"
    );
    let mut text = numbered.replace_all(text, "query_{$1}");
    // Where `a_{11}` starts a grid, `a_{HW}` has two subscripts too, and is no product.
    if pattern!(r"(?m)^\W*\w ?_ ?\{11\}").is_match(&text) {
        text = pattern!(r"_ ?\{(\w)(\w)\}").replace_all(&text, "_{$1,$2}").into_owned().into();
    }
    fold(cells::lines(&text, names)?)
}

/// Where the line such as `query_i` is repeated, that other lines are to replace.
fn placeholder(pieces: &[Piece], has_details: bool) -> Option<usize> {
    let name = |piece: &Piece| {
        let Piece::Repeat(_, body) = piece else { return None };
        let [Piece::Line(cells)] = &body[..] else { return None };
        let [Piece::Value(value)] = &cells[..] else { return None };
        value.as_name().map(String::from)
    };
    let is_word = |name: String| is_placeholder(&name) || name.len() >= WORD_LENGTH;
    let word = pieces.iter().rposition(|piece| name(piece).is_some_and(is_word));
    word.or_else(|| pieces.iter().rposition(|piece| has_details && name(piece).is_some()))
}

/// Forms of queries that stand in running text, such as `1 l r`, one for each tag.
fn quoted_forms(version: Version) -> Vec<String> {
    let form = pattern!(
        r"`(\S+(?: +\$?[a-z]\w*\$?)+)`|^[^`$]{0,12}`(\S+)` *[:：]|(\$\d(?:(?:\$ +\$|\\ +|~)[a-z]\w*)+\$)"
    );
    let mut forms: Vec<(String, String)> = Vec::new();
    let blocks = [Part::Input, Part::Story, Part::Constraints].map(|part| version.blocks(part));
    for block in blocks.into_iter().flatten() {
        for found in form.captures_iter(block.text()) {
            let text =
                found.iter().skip(1).flatten().map(|group| group.as_str()).collect::<String>();
            let text = text.replace(['$', '\\', '~'], " ");
            let (tag, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
            if !forms.iter().any(|(known, _)| known == tag) {
                forms.push((tag.into(), rest.into()));
            }
        }
    }
    forms.iter().map(|(tag, rest)| format!("`{tag}` {rest}")).collect()
}

/// The lines of one test case, or one line for each form of a query.
fn forms_of(blocks: &[String], names: &mut Vec<String>) -> Option<Vec<Piece>> {
    // A tag that is a word stands outside the TeX, or in code with the rest of its line.
    let in_code = pattern!(r"(?m)^ *`(\S+) ([^`]*)` *$");
    let bare = pattern!(r"(?m)^ *([A-Za-z]+)( +\$| *$)");
    let mut pieces = Vec::new();
    for block in blocks {
        let block = in_code.replace_all(block, "`$1` $2");
        let block = if blocks.len() > 1 { bare.replace_all(&block, "`$1`$2") } else { block };
        pieces.extend(lines(&block, names)?);
    }
    (!pieces.is_empty()).then_some(pieces)
}

/// Turns pieces into nodes, naming indices `i`, `j` and so on, and values with labels `s_x`.
#[derive(Default)]
struct Builder {
    /// One bit for each run, set if it is a word's letters.
    spelled_runs: usize,
    runs: usize,
    /// The repetitions around the current piece: each one's passing name, and its lasting one.
    indices: Vec<(Expr, Expr)>,
    names: Vec<String>,
    words: Vec<Spelled>,
    /// Inside the form of a query, `x_i` is just `x`.
    is_in_form: bool,
    counts_down: bool,
}

impl Builder {
    fn candidate(&mut self, outline: &Outline) -> Option<Candidate> {
        let mut nodes = Vec::new();
        for (at, piece) in outline.pieces.iter().enumerate() {
            nodes.push(match (piece, &outline.filling) {
                (Piece::Repeat(counter, _), Some((place, forms))) if at == *place => {
                    let counter = self.enter(counter);
                    let body = self.forms(forms)?;
                    self.indices.pop();
                    Node::Repeat(counter, body)
                }
                _ => self.node(piece)?,
            });
        }
        let is_unfilled = self.names.iter().any(|name| is_placeholder(name));
        if is_unfilled {
            return None;
        }
        Some(Candidate {
            nodes,
            words: std::mem::take(&mut self.words),
            counts_down: self.counts_down,
            claims: Vec::new(),
        })
    }

    fn forms(&mut self, forms: &[Piece]) -> Option<Vec<Node>> {
        self.is_in_form = true;
        let nodes = self.nodes(forms)?;
        self.is_in_form = false;
        let case = |node: &Node| {
            let Node::Line(cells) = node else { return None };
            let (Node::Literal(tag), rest) = cells.split_first()? else { return None };
            Some(Case { tag: tag.clone(), rest: rest.to_vec() })
        };
        let cases = nodes.iter().map(case).collect::<Option<Vec<_>>>();
        Some(cases.map_or(nodes, |cases| vec![Node::Choice(cases)]))
    }

    fn nodes(&mut self, pieces: &[Piece]) -> Option<Vec<Node>> {
        pieces.iter().map(|piece| self.node(piece)).collect()
    }

    fn node(&mut self, piece: &Piece) -> Option<Node> {
        Some(match piece {
            Piece::Value(value) => Node::Value(self.value(value)?),
            Piece::Literal(text) => Node::Literal(text.clone()),
            Piece::Line(cells) => Node::Line(self.nodes(cells)?),
            Piece::Dots => return None,
            Piece::Repeat(counter, body) => {
                let counter = self.enter(counter);
                let body = self.nodes(body)?;
                self.indices.pop();
                let [Node::Value(Expr::Name(name, subscripts))] = &body[..] else {
                    return Some(Node::Repeat(counter, body));
                };
                self.runs += 1;
                if !self.is_last_run_spelled() {
                    return Some(Node::Repeat(counter, body));
                }
                let value = Expr::Name(name.clone(), subscripts.split_last()?.1.to_vec());
                self.words.push(Spelled { value: value.clone(), letters: counter });
                Node::Value(value)
            }
        })
    }

    fn is_last_run_spelled(&self) -> bool {
        let bit = self.runs.min(MOST_DOUBTFUL_RUNS) - 1;
        (self.spelled_runs >> bit) & 1 == 1
    }

    fn enter(&mut self, counter: &Counter) -> Counter {
        let is_used = |index: &String| {
            self.names.contains(index)
                || self.indices.iter().any(|(_, used)| *used == Expr::name(index))
        };
        let index = ('i'..='z').map(String::from).find(|index| !is_used(index)).unwrap_or_default();
        let (mut first, mut last) = (self.expr(&counter.first), self.expr(&counter.last));
        if last.constant().is_some()
            && first.names().any(|name| self.names.iter().any(|it| it == name))
        {
            std::mem::swap(&mut first, &mut last);
            self.counts_down = true;
        }
        self.indices.push((Expr::name(&counter.index), Expr::name(&index)));
        Counter { index, first, last }
    }

    fn expr(&self, expr: &Expr) -> Expr {
        let renamed =
            self.indices.iter().rev().fold(expr.clone(), |expr, (old, new)| expr.replace(old, new));
        let labelled = renamed.with_labels(&self.names);
        labelled.map(&mut |part| match part {
            Expr::Name(name, subscripts)
                if self.is_in_form && self.is_own_number(expr, &subscripts) =>
            {
                Expr::name(&name)
            }
            other => other,
        })
    }

    /// Whether `subscripts` is the `i` that the statement itself wrote, to number a query.
    fn is_own_number(&self, written: &Expr, subscripts: &[Expr]) -> bool {
        let i = Expr::name("i");
        subscripts == [i.clone()] && written.walk().contains(&&i)
    }

    /// Subscripts that count stay, and the others become part of the name.
    fn value(&mut self, value: &Expr) -> Option<Expr> {
        let counts = |part: &Expr| part.names().any(|name| name.starts_with(INDEX));
        let (counting, mut labels): (Vec<_>, Vec<_>) =
            value.parts().iter().cloned().partition(counts);
        labels.retain(|label| !self.is_in_form || *label != Expr::name("i"));
        let name = Expr::Name(value.as_name()?.into(), labels).labelled_name()?;
        self.names.push(name.clone());
        Some(Expr::Name(name, counting.iter().map(|subscript| self.expr(subscript)).collect()))
    }
}
