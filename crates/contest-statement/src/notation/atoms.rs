//! The smallest parts of a formula: names with their subscripts, brackets, functions and sums.

use super::lex::Token;
use super::{Expr, FUNCTIONS, Function, Op, Parser};

impl Parser {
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

    fn sum_until(&mut self, end: &str) -> Option<Expr> {
        let sum = self.sum()?;
        self.expect(end)?;
        Some(sum)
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
