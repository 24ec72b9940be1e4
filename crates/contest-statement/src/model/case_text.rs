//! Between a table and LeetCode's case text, for facts that have [`Arguments`].

use super::{Layout, ROOT, ScopeId, Table, Term, VariableId};
use crate::facts::Kind;
use crate::leetcode::arguments::{Argument, Arguments, CALLS, Form};
use crate::leetcode::{trees, values};
use anyhow::{Context, Result};
use serde_json::Value;

/// [`Arguments`] with their names resolved.
pub(crate) struct CaseForm {
    first: Vec<Slot>,
    class: Option<Class>,
}

struct Class {
    name: String,
    count: VariableId,
    calls: ScopeId,
    /// The scope of each method's calls, and its arguments.
    methods: Vec<(ScopeId, Vec<Slot>)>,
}

/// A [`Form`] with its names resolved.
enum Slot {
    Value(VariableId),
    Fixed(Vec<Slot>),
    List(ScopeId, Box<Slot>),
    Tree { is_search: bool, nodes: Box<Slot> },
}

impl CaseForm {
    /// `layout` is that of the arguments' format.
    pub(super) fn new(arguments: &Arguments, layout: &Layout) -> Result<Self> {
        let slots = |arguments: &[Argument], scope| -> Result<Vec<Slot>> {
            let slot = |it: &Argument| {
                Slot::new(&it.form, scope, layout)
                    .with_context(|| format!("`{}` has a wrong subscript", it.name))
            };
            arguments.iter().map(slot).collect()
        };
        let mut form = Self { first: slots(&arguments.first, ROOT)?, class: None };
        if let Some(name) = &arguments.class {
            let count = layout.named(CALLS).next().context("the calls are not counted")?;
            let calls = *layout.scopes[ROOT].children.last().context("the class has no calls")?;
            let mut methods = Vec::new();
            for (method, scope) in arguments.methods.iter().zip(layout.cases_in(calls)) {
                methods.push((scope, slots(&method.arguments, scope)?));
            }
            form.class = Some(Class { name: name.clone(), count, calls, methods });
        }
        Ok(form)
    }

    /// `None` unless the case has exactly this form.
    pub(super) fn read<'a>(&self, layout: &'a Layout, text: &str) -> Option<Table<'a>> {
        let lines = values::arguments(text).ok()?;
        let lines = lines.iter().map(|line| serde_json::from_str(&line.value).ok());
        let lines: Vec<Value> = lines.collect::<Option<_>>()?;
        let mut table = Table::new(layout);
        let Some(class) = &self.class else {
            table.read_row(ROOT, &self.first, &lines)?;
            return Some(table);
        };
        let [Value::Array(names), Value::Array(lists)] = &lines[..] else { return None };
        if names.is_empty() || names.len() != lists.len() {
            return None;
        }
        table.push_number(class.count, names.len() as i128 - 1);
        table.read_row(ROOT, &self.first, lists[0].as_array()?)?;
        for call in table.open(class.calls, names.len() - 1)? {
            table.go_to(class.calls, call);
            let name = names[call + 1].as_str();
            let (called, slots) = class.methods.iter().find(|(it, _)| layout.tag(*it) == name)?;
            for (scope, _) in &class.methods {
                table.open(*scope, usize::from(scope == called))?;
            }
            table.go_to(*called, table.rows(*called).start);
            table.read_row(*called, slots, lists[call + 1].as_array()?)?;
        }
        Some(table)
    }

    pub(super) fn render(&self, table: &Table) -> String {
        let mut text = String::new();
        let Some(class) = &self.class else {
            for slot in &self.first {
                table.render_slot(slot, &mut text);
                text.push('\n');
            }
            return text;
        };
        let mut names = format!("[\"{}\"", class.name);
        table.render_slots(&self.first, &mut text);
        for call in table.rows(class.calls) {
            table.go_to(class.calls, call);
            for (scope, slots) in &class.methods {
                for row in table.rows(*scope) {
                    table.go_to(*scope, row);
                    names.extend([",\"", table.layout.tag(*scope).unwrap_or_default(), "\""]);
                    text.push(',');
                    table.render_slots(slots, &mut text);
                }
            }
        }
        format!("{names}]\n[{text}]\n")
    }
}

impl Slot {
    /// `scope` is the one whose rows each have this form.
    fn new(form: &Form, scope: ScopeId, layout: &Layout) -> Option<Self> {
        Some(match form {
            Form::Value(value) => {
                let mut ids = layout.named(value.as_name()?);
                Self::Value(ids.find(|id| layout.variables[*id].scope == scope)?)
            }
            Form::Fixed(forms) => Self::Fixed(
                forms.iter().map(|it| Self::new(it, scope, layout)).collect::<Option<_>>()?,
            ),
            Form::List(_, item) => layout.scopes[scope].children.iter().find_map(|&inner| {
                layout.length(inner)?;
                Some(Self::List(inner, Self::new(item, inner, layout)?.into()))
            })?,
            Form::Tree { is_search, nodes } => {
                Self::Tree { is_search: *is_search, nodes: Self::new(nodes, scope, layout)?.into() }
            }
        })
    }
}

impl Table<'_> {
    /// Reads the current row of `scope`, with the lists in it.
    fn read_row(&mut self, scope: ScopeId, slots: &[Slot], values: &[Value]) -> Option<()> {
        let mut lists = Vec::new();
        self.read_single_values(slots, values, &mut lists)?;
        let mut lengths = Vec::new();
        for list in &lists {
            list.collect_lengths(&mut lengths);
        }
        // `m * n` tells `n` only once another list has told `m`.
        for &(list, count) in lengths.iter().chain(&lengths) {
            self.solve_length(scope, self.layout.length(list)?, count as i128);
        }
        // A list without rows says nothing of their width.
        for list in lists.iter().filter(|list| list.items.is_empty()) {
            if let Slot::List(inner, _) = list.item {
                self.solve_length(scope, self.layout.length(*inner)?, 1);
            }
        }
        for List { scope, item, items } in lists {
            if self.evaluate(self.layout.length(scope)?)? != items.len() as i128 {
                return None;
            }
            for (row, value) in self.open(scope, items.len())?.zip(&items) {
                self.go_to(scope, row);
                self.read_row(scope, std::slice::from_ref(item), std::slice::from_ref(value))?;
            }
        }
        Some(())
    }

    fn read_single_values<'s>(
        &mut self,
        slots: &'s [Slot],
        values: &[Value],
        lists: &mut Vec<List<'s>>,
    ) -> Option<()> {
        if slots.len() != values.len() {
            return None;
        }
        for (slot, value) in slots.iter().zip(values) {
            match slot {
                Slot::Value(id) if self.layout.variables[*id].kind == Kind::Text => {
                    let text = value.as_str()?;
                    self.numbers[*id].push(text.chars().count() as i128);
                    self.texts[*id].push(text.into());
                }
                Slot::Value(id) => {
                    let number = value.as_number()?;
                    self.numbers[*id].push(number.as_i128().or(Some(number.as_f64()? as i128))?);
                    self.texts[*id].push(number.to_string());
                }
                Slot::Fixed(slots) => self.read_single_values(slots, value.as_array()?, lists)?,
                Slot::List(scope, item) => {
                    lists.push(List { scope: *scope, item, items: value.as_array()?.clone() });
                }
                Slot::Tree { nodes, .. } => {
                    let nodes = std::slice::from_ref(&**nodes);
                    self.read_single_values(nodes, &[trees::nodes(value.as_array()?)], lists)?;
                }
            }
        }
        Some(())
    }

    /// Gives the one variable of `scope` that `length` still lacks the value that makes it `count`.
    fn solve_length(&mut self, scope: ScopeId, length: &Term, count: i128) {
        let is_lacking = |id: &VariableId| {
            self.layout.variables[*id].scope == scope && self.numbers[*id].len() == self.row(scope)
        };
        let Some(id) = length.variables().find(is_lacking) else { return };
        let mut length_at = |value| {
            self.numbers[id].push(value);
            let length = self.evaluate(length);
            self.numbers[id].pop();
            length
        };
        if let (Some(start), Some(next)) = (length_at(0), length_at(1))
            && let Some(value) = (count - start).checked_div(next - start)
        {
            self.push_number(id, value);
        }
    }

    fn push_number(&mut self, id: VariableId, number: i128) {
        self.numbers[id].push(number);
        self.texts[id].push(number.to_string());
    }

    fn render_slots(&self, slots: &[Slot], text: &mut String) {
        text.push('[');
        for slot in slots {
            self.render_slot(slot, text);
            text.push(',');
        }
        close_list(text);
    }

    fn render_slot(&self, slot: &Slot, text: &mut String) {
        match slot {
            Slot::Value(id) => {
                let variable = &self.layout.variables[*id];
                let row = self.row(variable.scope);
                match (variable.kind, self.texts[*id].get(row)) {
                    (Kind::Text, Some(word)) => *text += &Value::from(word.as_str()).to_string(),
                    (Kind::Decimal, Some(digits)) => *text += digits,
                    _ => *text += itoa::Buffer::new().format(self.numbers[*id][row]),
                }
            }
            Slot::Fixed(slots) => self.render_slots(slots, text),
            Slot::List(scope, item) => {
                text.push('[');
                for row in self.rows(*scope) {
                    self.go_to(*scope, row);
                    self.render_slot(item, text);
                    text.push(',');
                }
                close_list(text);
            }
            Slot::Tree { is_search, nodes } => {
                let mut pairs = String::new();
                self.render_slot(nodes, &mut pairs);
                let nodes: Vec<[i64; 2]> = serde_json::from_str(&pairs).unwrap_or_default();
                *text += &trees::level_order(&nodes, *is_search).to_string();
            }
        }
    }
}

/// A list that is still to be read.
struct List<'s> {
    scope: ScopeId,
    item: &'s Slot,
    items: Vec<Value>,
}

impl List<'_> {
    /// Its length, and those of the first list at each level inside it, by their scopes.
    fn collect_lengths(&self, lengths: &mut Vec<(ScopeId, usize)>) {
        lengths.push((self.scope, self.items.len()));
        let (mut slot, mut first) = (self.item, self.items.first());
        while let (Slot::List(scope, item), Some(Value::Array(items))) = (slot, first) {
            lengths.push((*scope, items.len()));
            (slot, first) = (item, items.first());
        }
    }
}

fn close_list(text: &mut String) {
    if text.ends_with(',') {
        text.pop();
    }
    text.push(']');
}
