//! Takes apart the tokens between `impl` and its body.
//!
//! ```text
//! <T: Copy>    ops::Add<T>    for    Matrix<T>    where T: Default
//! generics     trait                 self type
//! ```

use contest_base::syntax::item::{self, Head};
use contest_base::syntax::{Token, Tokens, walk};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

pub struct Header<'a> {
    pub parameters: FxHashSet<SmolStr>,
    /// With its arguments. Empty for an inherent impl.
    pub trait_: &'a [Token],
    pub self_type: &'a [Token],
}

impl<'a> Header<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        let Generics { parameters, end } = Generics::read(tokens);
        let rest = &tokens[end..tokens.seek(end, "where")];
        // The other `for` is that of `dyn for<'a> Fn(&'a T)`.
        let separator = (1..rest.len())
            .find(|&at| rest[at].is("for") && !rest[at - 1].is_any(&["dyn", "+", "<"]));
        let (trait_, self_type) =
            separator.map_or((&rest[..0], rest), |at| (&rest[..at], &rest[at + 1..]));
        Self { parameters, trait_, self_type }
    }

    pub fn of_item(tokens: &'a [Token], head: &Head) -> Self {
        Self::new(&tokens[head.keyword + 1..tokens.len() - 1])
    }

    /// The self type up to its arguments: `&'a Matrix` of `&'a Matrix<T>`. Empty for a tuple or a slice.
    pub fn outer_type(&self) -> &'a [Token] {
        let end = self.self_type.iter().position(|token| token.is("<") || token.is_group());
        &self.self_type[..end.unwrap_or(self.self_type.len())]
    }

    pub fn is_inherent(&self) -> bool {
        self.trait_.is_empty()
    }

    /// The trait without its arguments.
    pub fn trait_path(&self) -> &'a [Token] {
        let start = self.trait_.iter().position(|token| token.is_ident() || token.is("::"));
        let end = item::path(self.trait_, start.unwrap_or(0)).1;
        &self.trait_[..end.min(self.trait_.len())]
    }

    /// The last segment of the trait's path, unless a macro's variable is there.
    pub fn trait_name(&self) -> Option<SmolStr> {
        match self.trait_path() {
            [.., dollar, _] if dollar.is("$") => None,
            path => path.last().map(Token::name),
        }
    }

    /// The last segments of the types that are written out in the trait's arguments and the self type.
    pub fn type_names(&self) -> FxHashSet<SmolStr> {
        let mut names = FxHashSet::default();
        for tokens in [&self.trait_[self.trait_path().len()..], self.self_type] {
            walk(tokens, &mut |list, at| {
                let is_type = list[at].is_ident()
                    && !list[at].is_any(&["mut", "const", "dyn", "Self", "_"])
                    && !list.back(at, 1).is("$")
                    && !list.at(at + 1).is("::");
                if is_type {
                    names.insert(list[at].name());
                }
            });
        }
        &names - &self.parameters
    }
}

/// A leading `<...>`.
#[derive(Default)]
pub struct Generics {
    pub parameters: FxHashSet<SmolStr>,
    /// The index after it, which is 0 if there is none.
    pub end: usize,
}

impl Generics {
    pub fn read(tokens: &[Token]) -> Self {
        let (mut generics, mut depth) = (Self::default(), 0);
        for (at, token) in tokens.iter().enumerate().take_while(|_| tokens[0].is("<")) {
            depth += i32::from(token.is("<")) - i32::from(token.is(">"));
            if depth == 0 {
                return Self { end: at + 1, ..generics };
            }
            if depth == 1 && tokens.back(at, 1).is_any(&["<", ",", "const"]) {
                generics.parameters.insert(token.name());
            }
        }
        generics
    }
}

pub fn is_primitive(name: &str) -> bool {
    let is_width = |width: &str| ["8", "16", "32", "64", "128", "size"].contains(&width);
    name.strip_prefix(['i', 'u', 'f']).is_some_and(is_width)
        || ["bool", "char", "str"].contains(&name)
}
