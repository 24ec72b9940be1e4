//! Sentences that say that values differ, without the word "distinct" after their names.

use super::{Reading, RuleFinder};
use crate::notation::{Expr, Op};
use crate::sentence::pattern;

impl RuleFinder<'_> {
    /// "No two points coincide", where the points are the columns `x` and `y`.
    pub(super) fn about_points(&self, text: &str) -> Option<Reading> {
        let are_apart = pattern!(
            r"^(?:all |the |given |of |<m> )*(?:points|coordinates|positions|locations)(?: given)?(?: in the input)? are (?:all |pairwise )*(?:distinct|different)$",
            r"|^no ⟨2⟩ (?:given |of the )?[a-z]+ (?:coincide|(?:are (?:located )?(?:at|in|on)|have|share|occupy|lie at) the same (?:point|position|coordinates|location|place))$",
            r"|^(?:与えられる|全ての|すべての|<m>個の)*(?:点|座標|点の座標)は(?:全て|すべて|互いに)*相?異な(?:る|ります)$",
            r"|^同じ(?:座標|位置)に(?:複数の|⟨2⟩つ以上の)[^⟨,]{1,6}(?:は|が)(?:存在し|ある|存在する)?(?:ことは)?ない$"
        );
        if !are_apart.is_match(text) {
            return None;
        }
        let is_coordinate = |name: &str| ["x", "y", "z"].contains(&&*name.to_lowercase());
        let columns =
            self.layout.variables.iter().filter(|it| it.subscripts == 1 && is_coordinate(&it.name));
        let columns: Vec<_> = columns.collect();
        let scope = columns.first()?.scope;
        if columns.iter().any(|column| column.scope != scope) {
            return None;
        }
        let items: Vec<_> =
            columns.iter().map(|it| self.all_items(&Expr::name(&it.name))).collect();
        Some(vec![Op::Distinct.of([Op::Tuple.of(items)])])
    }
}

/// `a != b or c != d` is `(a, c) != (b, d)`.
pub(super) fn as_unequal_tuples(condition: &Expr) -> Option<Expr> {
    fn pairs(condition: &Expr) -> Option<Vec<[&Expr; 2]>> {
        match condition.sides(&[Op::Or]) {
            Some([left, right]) => Some([pairs(left)?, pairs(right)?].concat()),
            None => Some(vec![condition.sides(&[Op::Unequal])?]),
        }
    }
    let pairs = pairs(condition)?;
    if pairs.len() < 2 {
        return None;
    }
    let side = |at: usize| Op::Tuple.of(Vec::from_iter(pairs.iter().map(|pair| pair[at].clone())));
    Some(Op::Unequal.of([side(0), side(1)]))
}
