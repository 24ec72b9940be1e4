//! Writes the `input!` code for a format.

mod block;
mod names;
mod positions;
mod types;

use super::generator::GenerationPlan;
use super::model::{Layout, ScopeId, Step, Term, VariableId};
use super::task::Task;
use block::Block;
use names::{Held, Names};

/// Code that reads a whole input.
#[derive(Clone, Debug)]
pub struct Reader {
    /// Whole `use` lines.
    pub imports: Vec<String>,
    /// Statements for the body of `main`, not indented.
    pub code: String,
}

impl Reader {
    /// The same code for an input that is not on standard input. `text` is a `&str` expression.
    pub fn reading_from(mut self, text: &str) -> Self {
        self.imports.push("use proconio::source::once::OnceSource;".into());
        let from_source = |line: &str| match line.strip_suffix("input! {") {
            Some(indent) => format!("{line}\n{indent}    from &mut source,\n"),
            None => format!("{line}\n"),
        };
        let reading: String = self.code.lines().map(from_source).collect();
        self.code = format!("let mut source = OnceSource::from({text});\n{reading}");
        self
    }

    /// The same code with every number read as the input has it.
    pub fn without_usize1(mut self) -> Self {
        self.imports.retain(|line| !line.contains("Usize1"));
        Self { code: self.code.replace("Usize1", "usize"), ..self }
    }

    /// `None` if a length needs something that the code cannot say. Only a `task`'s words tell
    /// which numbers are positions.
    pub(super) fn new(plan: &GenerationPlan, task: Option<&Task>) -> Option<Self> {
        let positions = task.map(|task| positions::find(plan, task)).unwrap_or_default();
        let layout = &plan.layout;
        let names = Names::new(layout.variables.iter().map(|it| it.name.clone()).collect());
        let block = Writer { types: types::of(plan, &positions), layout, names }
            .block(&cells(&layout.steps))?;
        let code = block.into_lines().join("\n") + "\n";
        let mut imports = vec!["use proconio::input;".to_owned()];
        for marker in ["Chars", "Usize1"] {
            if code.contains(marker) {
                imports.push(format!("use proconio::marker::{marker};"));
            }
        }
        Some(Self { imports, code })
    }
}

struct Writer<'a> {
    types: Vec<&'static str>,
    layout: &'a Layout,
    names: Names,
}

/// One part of the rows of an array.
struct Field {
    kind: String,
    variables: Vec<VariableId>,
}

/// The steps with their lines taken apart, since `input!` does not see line breaks.
fn cells<'a>(steps: &'a [Step]) -> Vec<&'a Step> {
    let of = |step: &'a Step| if let Step::Line(inner) = step { cells(inner) } else { vec![step] };
    steps.iter().flat_map(of).collect()
}

fn tuple<'a>(parts: impl Iterator<Item = &'a String>) -> String {
    match &parts.map(String::as_str).collect::<Vec<_>>()[..] {
        [only] => (*only).into(),
        parts => format!("({})", parts.join(", ")),
    }
}

impl<'a> Writer<'a> {
    fn block(&mut self, cells: &[&'a Step]) -> Option<Block> {
        let mut block = Block::default();
        for step in cells {
            match step {
                Step::Literal(_) => block.read("_", "String"),
                Step::Value(id) => {
                    block.read(&self.names.declare(self.written(*id)), self.kind(*id))
                }
                Step::Repeat(scope, body) => {
                    let as_array = self.array(*scope, body, &mut block);
                    if as_array.is_none() {
                        self.for_loop(*scope, body, &mut block)?;
                    }
                }
                Step::Choice(forms) => self.choice(forms, &mut block)?,
                Step::Line(_) => unreachable!("lines were taken apart"),
            }
        }
        Some(block)
    }

    /// What `write` names is out of sight afterwards.
    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.names.clone();
        let result = write(self);
        self.names = outer;
        result
    }

    /// One entry such as `ab: [(usize, usize); m]`, if a type can describe the rows.
    fn array(&mut self, scope: ScopeId, body: &[Step], block: &mut Block) -> Option<()> {
        if self.layout.is_procedural(scope) {
            return None;
        }
        let counter = self.layout.counter(scope)?;
        let (fields, length) = (self.fields(body)?, self.names.code(&counter.length())?);
        let ids = fields.iter().flat_map(|field| &field.variables);
        let name = self.names.fresh(&ids.map(|id| self.written(*id)).collect::<Vec<_>>());
        for (at, field) in fields.iter().enumerate() {
            self.names.hold(Held {
                written: self.written(*field.variables.first()?).into(),
                name: name.clone(),
                first: Some(counter.first.clone()),
                field: (fields.len() > 1).then_some(at),
            });
        }
        block.read(&name, &format!("[{}; {length}]", tuple(fields.iter().map(|it| &it.kind))));
        Some(())
    }

    /// `None` if a length depends on the row, unless it comes just before what it counts.
    fn fields(&self, body: &[Step]) -> Option<Vec<Field>> {
        let mut fields: Vec<Field> = Vec::new();
        let cells = cells(body);
        for (at, step) in cells.iter().enumerate() {
            let field = match step {
                Step::Value(id) => Field { kind: self.kind(*id).into(), variables: vec![*id] },
                Step::Repeat(scope, body) => {
                    let inner = self.fields(body)?;
                    let item = tuple(inner.iter().map(|field| &field.kind));
                    let is_counted = matches!(cells[..at].last(), Some(Step::Value(id))
                        if self.layout.length(*scope) == Some(&Term::value(*id)));
                    let kind = if is_counted {
                        fields.pop();
                        format!("[{item}]")
                    } else {
                        format!(
                            "[{item}; {}]",
                            self.names.code(&self.layout.counter(*scope)?.length())?
                        )
                    };
                    Field {
                        kind,
                        variables: inner.into_iter().flat_map(|it| it.variables).collect(),
                    }
                }
                _ => return None,
            };
            fields.push(field);
        }
        Some(fields)
    }

    /// Test cases and queries are left to the loop's body. Rows of data are collected.
    fn for_loop(&mut self, scope: ScopeId, body: &'a [Step], block: &mut Block) -> Option<()> {
        let counter = self.layout.counter(scope)?;
        let cells = cells(body);
        let mut rows = None;
        if !self.layout.is_procedural(scope) {
            let ids = cells.iter().flat_map(|step| step.variables());
            rows = Some(self.names.fresh(&ids.map(|id| self.written(id)).collect::<Vec<_>>()));
        }
        let needs_index = self.lengths_use(&counter.index, body);
        let (index, mut inner) = self.nested(|writer| {
            let index =
                if needs_index { Some(writer.names.declare_index(&counter.index)) } else { None };
            Some((index, writer.block(&cells)?))
        })?;
        if let Some(rows) = rows
            && inner.is_one_input()
        {
            if let [only] = &mut inner.entries[..] {
                only.name = "row".into();
            }
            let names = inner.entries.iter().map(|entry| &entry.name).filter(|name| *name != "_");
            let row = tuple(names);
            block.push(format!("let mut {rows} = Vec::new();"));
            inner.push(format!("{rows}.push({row});"));
        }
        let lines = inner.into_lines();
        // A length such as `K[i]` needs no index where `K` is read in this very loop.
        let is_used = |index: &String| {
            lines
                .iter()
                .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
                .any(|word| word == index)
        };
        let head = if let Some(index) = index.filter(is_used) {
            let (last, end) =
                (self.names.code(&counter.last)?, self.names.code(&counter.last.plus(1))?);
            let end = if end.len() < last.len() { end } else { format!("={last}") };
            format!("for {index} in {}..{end}", self.names.code(&counter.first)?)
        } else {
            format!("for _ in 0..{}", self.names.code(&counter.length())?)
        };
        block.braced(&head, lines);
        Some(())
    }

    /// Whether the ends of a repetition among `steps` depend on an outer one's index.
    fn lengths_use(&self, index: &str, steps: &[Step]) -> bool {
        steps.iter().any(|step| match step {
            Step::Value(_) | Step::Literal(_) => false,
            Step::Line(inner) | Step::Choice(inner) => self.lengths_use(index, inner),
            Step::Repeat(scope, inner) => {
                let Some(counter) = self.layout.counter(*scope) else {
                    return self.lengths_use(index, inner);
                };
                counter.length().names().any(|name| name == index)
                    || counter.index != index && self.lengths_use(index, inner)
            }
        })
    }

    fn choice(&mut self, forms: &'a [Step], block: &mut Block) -> Option<()> {
        let form = |step: &'a Step| match step {
            Step::Repeat(scope, body) => Some((self.layout.tag(*scope)?, cells(body))),
            _ => None,
        };
        let forms: Vec<_> = forms.iter().map(form).collect::<Option<_>>()?;
        let tags = || forms.iter().map(|(tag, _)| *tag);
        let name = self.names.fresh(&["kind"]);
        let (kind, subject, literal): (_, _, fn(&str) -> String) =
            if tags().all(|tag| tag.parse::<u32>().is_ok_and(|number| number.to_string() == tag)) {
                ("usize", name.clone(), str::to_owned)
            } else if tags().all(|tag| tag.chars().count() == 1) {
                ("char", name.clone(), |tag| format!("'{}'", tag.escape_default()))
            } else {
                ("String", format!("{name}.as_str()"), |tag| format!("{tag:?}"))
            };
        let mut arms = Block::default();
        for (tag, cells) in &forms {
            let body = self.nested(|writer| writer.block(&cells[1..]))?;
            arms.braced(&format!("{} =>", literal(tag)), body.into_lines());
        }
        arms.push("_ => unreachable!(),".into());
        block.read(&name, kind);
        block.braced(&format!("match {subject}"), arms.into_lines());
        Some(())
    }

    fn written(&self, id: VariableId) -> &'a str {
        &self.layout.variables[id].name
    }

    fn kind(&self, id: VariableId) -> &'static str {
        self.types[id]
    }
}
