//! From tokens to an [`Expr`]. Whatever is not understood in full gives `None`.

use super::chain::{self, Link};
use super::lex::{Token, tokens};
use super::{Expr, Op};

const KEYWORDS: [&str; 4] = ["and", "or", "in", "for"];

/// Reads a condition about the variables `names`.
pub(crate) fn formula(text: &str, names: &[String]) -> Option<Expr> {
    let mut parser = Parser::new(text, names)?;
    let formula = parser.formula()?;
    parser.expect_end()?;
    Some(formula)
}

/// Reads terms with commas between them. `A_1, \dots, A_N` is the one term `A[*]`.
pub(crate) fn terms(text: &str, names: &[String]) -> Option<Vec<Expr>> {
    let mut parser = Parser::new(text, names)?;
    let terms = parser.list()?;
    parser.expect_end()?;
    Some(terms)
}

pub(crate) struct Parser {
    /// What is left, with the next token last.
    pub(super) tokens: Vec<Token>,
    /// The variables, which tell a name of several letters from a product.
    pub names: Vec<String>,
}

impl Parser {
    pub fn new(text: &str, names: &[String]) -> Option<Self> {
        Some(Self { tokens: tokens(text)?.into_iter().rev().collect(), names: names.to_vec() })
    }

    /// The next token that is not a space.
    pub fn peek(&self) -> Option<&Token> {
        self.ahead().next()
    }

    fn ahead(&self) -> impl Iterator<Item = &Token> {
        self.tokens.iter().rev().filter(|token| **token != Token::Space)
    }

    /// Whether there was a space to skip.
    pub fn skip_spaces(&mut self) -> bool {
        let before = self.tokens.len();
        while self.tokens.last() == Some(&Token::Space) {
            self.tokens.pop();
        }
        self.tokens.len() < before
    }

    pub fn take(&mut self) -> Option<Token> {
        self.skip_spaces();
        self.tokens.pop()
    }

    /// Whether a symbol or a keyword comes next.
    pub(super) fn is_next(&self, wanted: &str) -> bool {
        match self.peek() {
            Some(Token::Symbol(symbol)) => *symbol == wanted,
            Some(Token::Word(word)) => word == wanted,
            _ => false,
        }
    }

    /// Skips a symbol or a keyword if it comes next, and says whether it did.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let is_next = self.is_next(wanted);
        if is_next {
            self.take();
        }
        is_next
    }

    /// Skips a symbol or a keyword that has to come next.
    pub fn expect(&mut self, wanted: &str) -> Option<()> {
        if self.eat(wanted) { Some(()) } else { None }
    }

    /// `None` if any token is left.
    pub fn expect_end(&self) -> Option<()> {
        if self.peek().is_none() { Some(()) } else { None }
    }

    /// A condition in parentheses after another says when that one applies.
    pub(super) fn formula(&mut self) -> Option<Expr> {
        let mut formula = self.joined(Op::Or)?;
        if self.eat("=>") {
            formula = Op::Implies.of([formula, self.formula()?]);
        }
        while self.eat("(") {
            formula = Op::Implies.of([self.formula()?, formula]);
            self.expect(")")?;
            if self.eat(",") {
                formula = Op::And.of([formula, self.formula()?]);
            }
        }
        Some(formula)
    }

    fn joined(&mut self, op: Op) -> Option<Expr> {
        let mut parts = Vec::new();
        loop {
            parts.push(if op == Op::Or { self.joined(Op::And)? } else { self.chain()? });
            let spellings = if op == Op::Or { ["or", "\\lor"] } else { ["and", "\\land"] };
            if !spellings.iter().any(|spelling| self.is_next(spelling)) {
                return Expr::joined(op, parts);
            }
            self.take();
        }
    }

    fn chain(&mut self) -> Option<Expr> {
        let (mut lists, mut links) = (vec![self.list()?], Vec::new());
        if self.peek() == Some(&Token::Symbol("\\equiv")) {
            return self.congruence(lists.pop()?);
        }
        while let Some((_, link)) = Link::ALL.iter().find(|(symbol, _)| self.is_next(symbol)) {
            self.take();
            links.push(*link);
            lists.push(self.list()?);
        }
        chain::conditions(lists, links)
    }

    /// The rest of `A \equiv B \pmod{M}`.
    fn congruence(&mut self, mut terms: Vec<Expr>) -> Option<Expr> {
        while self.eat("\\equiv") {
            terms.push(self.sum()?);
        }
        self.expect("\\pmod")?;
        let modulus = self.atom()?;
        let divides = |pair: &[Expr]| {
            let remainder = Op::Remainder.of([Op::Subtract.of(pair), modulus.clone()]);
            Op::Equal.of([remainder, Expr::Number(0)])
        };
        Expr::joined(Op::And, terms.windows(2).map(divides))
    }

    pub(super) fn list(&mut self) -> Option<Vec<Expr>> {
        let mut items = vec![self.sum()?];
        // The comma after an ellipsis is often left out.
        while self.is_next(",") || items.last() == Some(&Expr::Dots) && self.starts_factor() {
            self.eat(",");
            items.push(self.sum()?);
        }
        let items = chain::without_dots(items)?;
        // `A_1, A_2, A_3` of an array is all of it, as it would be with an ellipsis.
        let is_item = |item: &Expr| {
            item.as_name().is_some_and(|name| self.names.iter().any(|known| known == name))
                && item.parts().last().is_some_and(|last| last.constant().is_some())
        };
        let runs = items.chunk_by(|one, other| {
            is_item(one) && is_item(other) && one.as_name() == other.as_name()
        });
        let whole = |run: &[Expr]| match run {
            [first, _, .., last] => {
                chain::spanning(first, last).map_or(run.to_vec(), |all| vec![all])
            }
            _ => run.to_vec(),
        };
        Some(runs.flat_map(whole).collect())
    }

    pub fn sum(&mut self) -> Option<Expr> {
        let mut terms = vec![self.product()?];
        loop {
            let follows_dots = terms.len() > 1 && terms.last() == Some(&Expr::Dots);
            if self.is_next("+") || follows_dots && self.starts_factor() {
                self.eat("+");
                terms.push(self.product()?);
            } else if self.eat("-") {
                terms = vec![Op::Subtract.of([chain::total(terms)?, self.product()?])];
            } else {
                return chain::total(terms);
            }
        }
    }

    pub(super) fn product(&mut self) -> Option<Expr> {
        if self.eat("-") {
            return Some(Op::Subtract.of([Expr::Number(0), self.product()?]).simplified());
        }
        let mut product = self.power()?;
        loop {
            let written = [("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)];
            let op = match written.iter().find(|(symbol, _)| self.is_next(symbol)) {
                Some((_, op)) => {
                    self.take();
                    *op
                }
                None if product != Expr::Dots && self.starts_factor() => Op::Multiply,
                None => return Some(product),
            };
            product = op.of([product, self.power()?]);
        }
    }

    /// Whether a factor follows with no sign, as in `2N` and `N(N-1)`, but not in `N (1 < i)`.
    fn starts_factor(&self) -> bool {
        match self.peek() {
            Some(Token::Word(word)) => !KEYWORDS.contains(&&**word),
            Some(Token::Symbol("(")) => !self.has_comparison_in_parentheses(),
            _ => false,
        }
    }

    /// Whether the parentheses that come next hold a comparison.
    fn has_comparison_in_parentheses(&self) -> bool {
        let mut depth = 0;
        for token in self.ahead() {
            match token {
                Token::Symbol("(") => depth += 1,
                Token::Symbol(")") if depth == 1 => return false,
                Token::Symbol(")") => depth -= 1,
                Token::Symbol(sign) if Link::ALL.iter().any(|(its, _)| its == sign) => return true,
                _ => {}
            }
        }
        false
    }

    fn power(&mut self) -> Option<Expr> {
        let base = self.atom()?;
        Some(if self.eat("^") { Op::Power.of([base, self.power()?]) } else { base })
    }
}
