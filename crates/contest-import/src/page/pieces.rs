//! Turns the elements of a statement into blocks of text, with TeX between `$` signs and code
//! between backticks.

use super::html::{Element, Node, collapsed};
use contest_statement::Block;

/// How a site marks up its statements.
pub struct Markup {
    pub role: fn(&Element) -> Role,
    /// Gives plain text our marks for the TeX in it. The page's own `$` signs come as `＄`.
    pub mark_tex: fn(&str) -> String,
}

pub enum Role {
    /// All of the element's text is TeX.
    Tex,
    Code,
    /// It holds none of the statement's words.
    Hidden,
    /// The statement starts again here, in another language.
    Version,
    /// It means what its tag means in HTML.
    Plain,
}

pub enum Piece<'a> {
    Version,
    Heading(String),
    Block(Block),
    /// A `<pre>`, which may be a sample, with its text.
    Listing(&'a Element, String),
}

pub fn pieces<'a>(statement: &'a Element, markup: &'a Markup) -> Vec<Piece<'a>> {
    let mut cutter =
        Cutter { markup, pieces: Vec::new(), text: String::new(), items: 0, is_in_pre: false };
    cutter.element(statement);
    cutter.end_block();
    cutter.pieces
}

struct Cutter<'a> {
    markup: &'a Markup,
    pieces: Vec<Piece<'a>>,
    /// The text of the block that is being read.
    text: String,
    /// How many list items are open.
    items: usize,
    is_in_pre: bool,
}

impl<'a> Cutter<'a> {
    fn element(&mut self, element: &'a Element) {
        match (self.markup.role)(element) {
            Role::Hidden => {}
            Role::Tex => self.formula(element),
            Role::Code => self.enclosed("`", element, "`"),
            Role::Version => {
                self.end_block();
                self.pieces.push(Piece::Version);
                self.plain_element(element);
            }
            Role::Plain => self.plain_element(element),
        }
    }

    fn plain_element(&mut self, element: &'a Element) {
        match &*element.name {
            _ if element.is_script_or_control() => {}
            "br" => self.text.push('\n'),
            "sub" => self.enclosed("_{", element, "}"),
            "sup" => self.enclosed("^{", element, "}"),
            "li" if self.is_in_pre => self.enclosed("", element, "\n"),
            "td" | "th" => self.enclosed("", element, " "),
            _ if self.is_in_pre || !element.is_block() => self.children(element),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.end_block();
                self.pieces.push(Piece::Heading(collapsed(&element.text())));
            }
            "pre" => {
                self.end_block();
                self.is_in_pre = true;
                self.children(element);
                self.is_in_pre = false;
                self.pieces.push(Piece::Listing(element, std::mem::take(&mut self.text)));
            }
            name => {
                let step = usize::from(name == "li");
                self.end_block();
                self.items += step;
                self.children(element);
                self.end_block();
                self.items -= step;
            }
        }
    }

    fn children(&mut self, element: &'a Element) {
        for child in &element.children {
            match child {
                Node::Element(element) => self.element(element),
                Node::Text(text) => {
                    let text = (self.markup.mark_tex)(&without_our_marks(text));
                    self.text += &if self.is_in_pre { text } else { text.replace('\n', " ") };
                }
            }
        }
    }

    fn enclosed(&mut self, before: &str, element: &'a Element, after: &str) {
        self.text += before;
        self.children(element);
        self.text += after;
    }

    fn formula(&mut self, element: &Element) {
        let tex = without_our_marks(&collapsed(&element.text()));
        let bare = tex.strip_prefix("\\(").and_then(|tex| tex.strip_suffix("\\)"));
        self.text += &format!("${}$", bare.unwrap_or(&tex));
    }

    fn end_block(&mut self) {
        let lines: Vec<_> = std::mem::take(&mut self.text).trim().lines().map(collapsed).collect();
        let text = lines.join("\n");
        if text.is_empty() {
            return;
        }
        self.pieces.push(Piece::Block(match self.items.checked_sub(1) {
            Some(depth) => Block::Item { depth, text },
            None => Block::Text(text),
        }));
    }
}

/// `$` and backticks are our marks for TeX and code, so the page's own are widened.
fn without_our_marks(text: &str) -> String {
    text.replace('$', "＄").replace('`', "｀").replace('\u{a0}', " ")
}
