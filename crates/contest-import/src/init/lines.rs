//! Merges two changed copies of a text, of whose common ancestor only a digest of each line is kept.

use std::fmt;
use std::ops::Range;

/// Texts with more pairs of differing lines than this are taken to have nothing in common.
const MOST_PAIRS: usize = 16_000_000;
const DIGITS: usize = 8;

/// A text, as the digest of each of its lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines(Vec<u32>);

/// Lines of the ancestor, and the lines that a copy has in their place.
struct Change {
    old: Range<usize>,
    new: Range<usize>,
}

impl Lines {
    /// Digests are stored, so the function has to stay the same: 32-bit FNV-1a.
    pub fn of(text: &str) -> Self {
        let step = |digest: u32, byte: u8| (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self(text.lines().map(|line| line.bytes().fold(0x811c_9dc5, step)).collect())
    }

    /// Reads what [`Display`](fmt::Display) wrote.
    pub fn parse(digits: &str) -> Option<Self> {
        let digest = |at: usize| u32::from_str_radix(digits.get(at..at + DIGITS)?, 16).ok();
        (0..digits.len()).step_by(DIGITS).map(digest).collect::<Option<_>>().map(Self)
    }

    /// How many lines have to be taken out and put in to make `copy`.
    pub fn distance(&self, copy: &Self) -> usize {
        self.changes(copy).iter().map(|change| change.old.len() + change.new.len()).sum()
    }

    /// Whether `copy` still has most of these lines.
    pub fn survive_in(&self, copy: &Self) -> bool {
        let lost: usize = self.changes(copy).iter().map(|change| change.old.len()).sum();
        2 * lost <= self.0.len()
    }

    /// The text with the changes of both copies, or `None` if they change one line differently.
    /// Where both add lines at one place, those of `mine` come first.
    pub fn merge(&self, mine: &str, theirs: &str) -> Option<String> {
        let (my_lines, their_lines) =
            (Vec::from_iter(mine.lines()), Vec::from_iter(theirs.lines()));
        let (my_changes, their_changes) =
            (self.changes(&Self::of(mine)), self.changes(&Self::of(theirs)));
        let mut merged = Vec::new();
        let mut done = 0;
        for their in &their_changes {
            let added = &their_lines[their.new.clone()];
            if my_changes.iter().any(|my| my.old == their.old && my_lines[my.new.clone()] == *added)
            {
                continue;
            }
            let overlaps =
                |my: &Change| my.old.start < their.old.end && their.old.start < my.old.end;
            if my_changes.iter().any(overlaps) {
                return None;
            }
            // Their lines lie as far behind my last change before them as they did in the ancestor.
            let before = my_changes.iter().rfind(|my| my.old.end <= their.old.start);
            let start = their.old.start + before.map_or(0, |my| my.new.end)
                - before.map_or(0, |my| my.old.end);
            merged.extend_from_slice(&my_lines[done..start]);
            merged.extend_from_slice(added);
            done = start + their.old.len();
        }
        merged.extend_from_slice(&my_lines[done..]);
        Some(merged.iter().map(|line| format!("{line}\n")).collect())
    }

    /// What lies between the lines of a longest common subsequence.
    fn changes(&self, copy: &Self) -> Vec<Change> {
        let (old, new) = (&self.0, &copy.0);
        if old.len().saturating_mul(new.len()) > MOST_PAIRS {
            return vec![Change { old: 0..old.len(), new: 0..new.len() }];
        }
        // `common[i][j]` is the most lines that `old[i..]` and `new[j..]` share.
        let mut common = vec![vec![0_u16; new.len() + 1]; old.len() + 1];
        for i in (0..old.len()).rev() {
            for j in (0..new.len()).rev() {
                common[i][j] = match old[i] == new[j] {
                    true => common[i + 1][j + 1] + 1,
                    false => common[i + 1][j].max(common[i][j + 1]),
                };
            }
        }
        let mut changes = Vec::new();
        let (mut i, mut j) = (0, 0);
        while i < old.len() || j < new.len() {
            let (old_start, new_start) = (i, j);
            while old.get(i) != new.get(j) {
                if j == new.len() || i < old.len() && common[i + 1][j] >= common[i][j + 1] {
                    i += 1;
                } else {
                    j += 1;
                }
            }
            if (i, j) != (old_start, new_start) {
                changes.push(Change { old: old_start..i, new: new_start..j });
            }
            (i, j) = (i + 1, j + 1);
        }
        changes
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|digest| write!(out, "{digest:0DIGITS$x}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a line.
    fn merged(ancestor: &str, mine: &str, theirs: &str) -> Option<String> {
        let [ancestor, mine, theirs] = [ancestor, mine, theirs]
            .map(|it| it.chars().map(|c| format!("{c}\n")).collect::<String>());
        Some(Lines::of(&ancestor).merge(&mine, &theirs)?.replace('\n', ""))
    }

    #[test]
    fn both_sides_changes_are_kept_unless_they_meet() {
        for (mine, theirs, wanted) in [
            ("Xbcd", "abcY", Some("XbcY")),
            ("abcdX", "abcdY", Some("abcdXY")),
            ("aXbcd", "aYcd", Some("aXYcd")),
            ("abXcd", "aYcd", Some("aYXcd")),
            ("aXcd", "aXcdY", Some("aXcdY")),
            ("cd", "abcYd", Some("cYd")),
            ("aXcd", "aYcd", None),
            ("abXcd", "ad", None),
        ] {
            assert_eq!(merged("abcd", mine, theirs).as_deref(), wanted, "{mine} {theirs}");
        }
    }

    #[test]
    fn a_side_without_changes_gives_way() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let [ancestor, one, other] = [(); 3]
                .map(|()| (0..rng.usize(..8)).map(|_| rng.char('a'..='d')).collect::<String>());
            assert_eq!(merged(&ancestor, &ancestor, &one).as_ref(), Some(&one));
            assert_eq!(merged(&ancestor, &one, &ancestor).as_ref(), Some(&one));
            assert_eq!(merged(&ancestor, &one, &one).as_ref(), Some(&one));
            let mine = format!("{one}X");
            assert!(merged(&ancestor, &mine, &other).is_none_or(|text| text.contains('X')));
        }
    }

    #[test]
    fn stored_digests_keep_their_meaning() {
        assert_eq!(Lines::of("a\r\n\n").to_string(), "e40c292c811c9dc5");
        assert_eq!(Lines::parse("e40c292c811c9dc5"), Some(Lines::of("a\n\n")));
    }
}
