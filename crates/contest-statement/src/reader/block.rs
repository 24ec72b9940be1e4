//! Lines of Rust, in which neighbouring reads share one `input!`.

const INDENT: &str = "    ";

#[derive(Default)]
pub(super) struct Block {
    lines: Vec<String>,
    /// The entries of an `input!` that comes after `lines`, and can still take more.
    pub entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub name: String,
    pub kind: String,
}

impl Block {
    pub fn read(&mut self, name: &str, kind: &str) {
        self.entries.push(Entry { name: name.into(), kind: kind.into() });
    }

    pub fn is_one_input(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn push(&mut self, line: String) {
        self.close_input();
        self.lines.push(line);
    }

    pub fn braced(&mut self, head: &str, body: Vec<String>) {
        if body.is_empty() {
            return self.push(format!("{head} {{}}"));
        }
        self.push(format!("{head} {{"));
        self.lines.extend(body.iter().map(|line| format!("{INDENT}{line}")));
        self.lines.push("}".into());
    }

    pub fn into_lines(mut self) -> Vec<String> {
        self.close_input();
        self.lines
    }

    fn close_input(&mut self) {
        let entries = std::mem::take(&mut self.entries);
        if !entries.is_empty() {
            let lines = entries.iter().map(|Entry { name, kind }| format!("{name}: {kind},"));
            self.braced("input!", lines.collect());
        }
    }
}
