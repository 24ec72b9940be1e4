//! From tokens to an [`Expr`]. Whatever is not understood in full gives `None`.

use super::chain::{self, Link};
use super::lex::{Token, tokens};
use super::{Expr, FUNCTIONS, Function, Op};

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
    tokens: Vec<Token>,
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
    fn is_next(&self, wanted: &str) -> bool {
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
    fn formula(&mut self) -> Option<Expr> {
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

    fn list(&mut self) -> Option<Vec<Expr>> {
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

    fn product(&mut self) -> Option<Expr> {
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

    pub fn atom(&mut self) -> Option<Expr> {
        Some(match self.take()? {
            Token::Number(number) => Expr::Number(number),
            Token::Text(text) => Expr::Text(text),
            Token::Word(word) => self.word(word)?,
            Token::Symbol("...") => Expr::Dots,
            Token::Symbol("*") => Expr::Every,
            Token::Symbol("(") => self.group(")", Op::Tuple)?,
            Token::Symbol("{") => self.group("}", Op::Set)?,
            Token::Symbol("\\{") => Op::Set.of(self.list_until("\\}")?),
            Token::Symbol("|") => Op::Size.of([self.sum_until("|")?]),
            Token::Symbol("\\lfloor") => Op::Floor.of([self.sum_until("\\rfloor")?]),
            Token::Symbol("\\lceil") => {
                let fraction = self.sum_until("\\rceil")?;
                let [above, below] = fraction.sides(&[Op::Divide])?;
                Op::Divide.of([Op::Add.of([above.clone(), below.clone()]).plus(-1), below.clone()])
            }
            Token::Symbol("\\frac") => Op::Divide.of([self.atom()?, self.atom()?]),
            Token::Symbol("\\binom") => {
                let (all, Expr::Number(2)) = (self.atom()?, self.atom()?) else { return None };
                Op::Divide.of([Op::Multiply.of([all.clone(), all.plus(-1)]), Expr::Number(2)])
            }
            Token::Symbol("[") => {
                let [first, last] = <[Expr; 2]>::try_from(self.list_until("]")?).ok()?;
                Op::Range.of([first, last])
            }
            Token::Symbol("\\sum") => self.summation()?,
            _ => return None,
        })
    }

    /// Brackets around one thing only group it.
    fn group(&mut self, end: &str, op: Op) -> Option<Expr> {
        let inside = self.formula()?;
        self.expect(end)?;
        Some(match inside {
            Expr::Apply(Op::Tuple, items) if op == Op::Set => op.of(items),
            other => other,
        })
    }

    fn list_until(&mut self, end: &str) -> Option<Vec<Expr>> {
        let list = self.list()?;
        self.expect(end)?;
        Some(list)
    }

    /// Reads `"a".."z", "#."` as one text with all of those letters.
    fn alphabet(&mut self) -> Option<Expr> {
        let mut letters = String::new();
        loop {
            let Token::Text(text) = self.take()? else { return None };
            if self.eat("...") {
                let Token::Text(last) = self.take()? else { return None };
                let [first, last] =
                    [text, last].map(|end| end.parse::<char>().ok().filter(char::is_ascii));
                let range = first?..=last?;
                if range.is_empty() {
                    return None;
                }
                letters.extend(range);
            } else {
                letters += &text;
            }
            if !self.eat(",") {
                return Some(Expr::Text(letters));
            }
        }
    }

    fn sum_until(&mut self, end: &str) -> Option<Expr> {
        let sum = self.sum()?;
        self.expect(end)?;
        Some(sum)
    }

    /// The arguments of a function whose opening bracket has been read.
    fn call(&mut self, function: &Function, end: &str) -> Option<Expr> {
        let first = if function.arity == Some(1) { self.formula() } else { self.sum() };
        let mut arguments = vec![first?];
        while self.eat(",") {
            arguments.push(if function.op == Op::Letters { self.alphabet()? } else { self.sum()? });
        }
        self.expect(end)?;
        if function.arity.is_some_and(|arity| arity != arguments.len()) {
            return None;
        }
        Some(function.op.of(arguments))
    }

    fn word(&mut self, mut word: String) -> Option<Expr> {
        if let Some(function) = FUNCTIONS.iter().find(|function| function.name == word) {
            let brackets = [("(", ")"), ("\\{", "\\}"), ("{", "}")];
            if let Some((_, end)) = brackets.iter().find(|(start, _)| self.is_next(start)) {
                self.take();
                return self.call(function, end);
            }
        }
        // Of a product such as `NM`, the first name is read now and the rest is put back.
        let known = self.names.iter().map(|name| name.split('_').next().unwrap_or(name));
        let longest = known.filter(|name| word.starts_with(name)).map(str::len).max();
        let first = 1 + word[1..].chars().take_while(|c| *c == '\'').count();
        let rest = word.split_off(longest.unwrap_or(first));
        if !rest.is_empty() {
            self.tokens.push(rest.parse().map_or(Token::Word(rest), Token::Number));
        }
        Some(Expr::Name(word, self.subscripts()?))
    }

    /// Reads `_i`, `_{i,j}` and `[i][j]`.
    pub fn subscripts(&mut self) -> Option<Vec<Expr>> {
        let mut subscripts = Vec::new();
        loop {
            if self.tokens.last() == Some(&Token::Symbol("[")) {
                self.take();
                subscripts.extend(self.list_until("]")?);
            } else if !self.eat("_") {
                return Some(subscripts);
            } else if self.eat("{") {
                subscripts.extend(self.list_until("}")?);
            } else {
                subscripts.push(self.bare_script()?);
            }
        }
    }

    /// A subscript with no braces. In `A_iB_i` it is `i`, and in `A_max` the whole word.
    pub fn bare_script(&mut self) -> Option<Expr> {
        let Some(Token::Word(mut word)) = self.peek().cloned() else { return self.atom() };
        self.take();
        let is_label = self.names.iter().any(|name| name.split('_').any(|part| part == word));
        if word.len() == 2 && !is_label && self.tokens.last() == Some(&Token::Symbol("_")) {
            self.tokens.push(Token::Word(word.split_off(1)));
        }
        Some(Expr::name(&word))
    }

    fn is_variable(&self, name: &str) -> bool {
        self.names.iter().any(|known| known.split('_').next() == Some(name))
    }

    /// `\sum_{i=1}^N A_i` is `sum(A[*])`. A sum that stops at an index, as a prefix's does, is not.
    fn summation(&mut self) -> Option<Expr> {
        let lower = if self.eat("_") { Some(self.atom()?) } else { None };
        let counter = lower.iter().flat_map(Expr::names).next().map(Expr::name);
        if self.eat("^") {
            let upper = if self.peek() == Some(&Token::Symbol("{")) {
                self.atom()?
            } else {
                self.bare_script()?
            };
            if upper.as_name().is_some_and(|name| !self.is_variable(name)) {
                return None;
            }
        }
        let term = self.product()?;
        let counter = counter.or_else(|| {
            term.walk().into_iter().find(|part| part.as_name().is_some())?.parts().last().cloned()
        });
        let term = counter.map_or(term.clone(), |counter| term.replace(&counter, &Expr::Every));
        Some(match term {
            inner @ Expr::Apply(Op::Sum, _) => inner,
            term => Op::Sum.of([term]),
        })
    }
}
