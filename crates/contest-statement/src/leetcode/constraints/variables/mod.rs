//! The variables that hold a problem's arguments, and what the page's terms stand for in them.
//!
//! | The page has | The variables are |
//! |---|---|
//! | `nums`, with nothing said of its length | `nums[i]` and `numsLength` |
//! | `grid`, and `n == grid[i].length` | `grid[i][j]`, `gridLength` and `n` |
//! | `edges[i] = [ui, vi]` | `u[i]`, `v[i]` and `edgesLength` |
//! | A tree `root` | `root[i]` for `Node.val`, `rootChildren[i]` and `rootLength` |

mod terms;

use super::cleaning::parameters;
use super::lengths::{Lengths, Side};
use super::{Callee, Statement};
use crate::facts::{self, Facts};
use crate::format::Counter;
use crate::leetcode::arguments::{Argument, Arguments, CALLS, Form, Method};
use crate::leetcode::signature::{Kind, Parameter, camel_case, same_name};
use crate::leetcode::{trees, values};
use crate::notation::{self, Expr};
use crate::sentence::pattern;
use serde_json::Value;

/// A row with more values than this is a list, even if its length is fixed.
const MOST_COLUMNS: usize = 6;
pub const INDICES: [&str; 2] = ["i", "j"];
/// Words that mean something else in the stored file.
const RESERVED: &[&str] =
    &["i", "j", "and", "or", "in", "for", "text", "decimal", "case", "call", CALLS, "tree", "bst"];

#[derive(Clone, Default)]
pub struct Variables {
    arguments: Arguments,
    pub holders: Vec<Holder>,
    /// The names that only the page has, and what each stands for.
    page_names: Vec<(String, String)>,
    /// What holds without being said, as that a `char` is one letter.
    pub implied_rules: Vec<String>,
}

/// The variables of one argument.
#[derive(Clone)]
pub struct Holder {
    parameter: Parameter,
    pub name: String,
    /// The length of each list around a value, outermost first, in the stored notation.
    pub lengths: Vec<String>,
    /// The variables of a row such as `[u, v]`, if the rows are like that.
    pub columns: Vec<String>,
    /// What the page calls each column, without its index.
    column_names: Vec<String>,
    /// The kind of a single value.
    pub item: Kind,
}

impl Variables {
    /// `None` if an argument has a type for which nothing can be generated.
    pub fn new(
        statement: &Statement,
        lengths: &Lengths,
        constraints: &[String],
        story: &str,
    ) -> Option<Self> {
        let mut variables = Self::default();
        let page = format!("{}\n{story}", constraints.join("\n"));
        let names: Vec<_> =
            parameters(statement.callee).iter().map(|it| variable_name(&it.name)).collect();
        for parameter in parameters(statement.callee) {
            match variables.holder(&parameter.name) {
                Some(known) if known.parameter.kind == parameter.kind => {}
                Some(_) => return None,
                None => variables.add_holder(
                    parameter,
                    &samples_of(statement, parameter),
                    lengths,
                    &page,
                    &names,
                )?,
            }
        }
        variables.name_lengths(lengths);
        variables.arguments = variables.build_arguments(statement.callee)?;
        Some(variables)
    }

    pub fn facts(&self) -> Facts {
        let mut kinds = Vec::new();
        for holder in &self.holders {
            let kind = match holder.item {
                Kind::Text | Kind::Char => facts::Kind::Text,
                Kind::Float => facts::Kind::Decimal,
                _ => continue,
            };
            kinds.extend(holder.variables().into_iter().map(|name| (name, kind)));
        }
        let arguments = Some(self.arguments.clone());
        Facts { format: self.arguments.format(), arguments, kinds, ..Facts::default() }
    }

    pub fn make_search_trees(&mut self) {
        for argument in &mut self.arguments.first {
            if let Form::Tree { is_search, .. } = &mut argument.form {
                *is_search = true;
                self.implied_rules.push(format!("distinct({}[*])", argument.name));
            }
        }
    }

    fn holder(&self, name: &str) -> Option<&Holder> {
        self.holders.iter().find(|holder| same_name(name, &holder.parameter.name))
    }

    /// `taken` has the names of all the arguments.
    fn add_holder(
        &mut self,
        parameter: &Parameter,
        samples: &[Value],
        lengths: &Lengths,
        page: &str,
        taken: &[String],
    ) -> Option<()> {
        let name = variable_name(&parameter.name);
        let (mut item, mut depth) = (&parameter.kind, 0);
        while let Kind::List(inner) = item {
            (item, depth) = (inner, depth + 1);
        }
        let item = match item {
            Kind::Linked | Kind::Tree if depth == 0 => {
                depth = 1;
                Kind::Integer
            }
            Kind::Integer | Kind::Float | Kind::Char | Kind::Text if depth <= INDICES.len() => {
                item.clone()
            }
            _ => return None,
        };
        let mut holder = Holder {
            parameter: parameter.clone(),
            lengths: vec![format!("{name}Length")],
            columns: Vec::new(),
            column_names: Vec::new(),
            item,
            name,
        };
        holder.lengths.truncate(depth);
        if depth == 2 {
            self.shape_rows(&mut holder, samples, lengths, page, taken);
        }
        if holder.item == Kind::Char {
            self.implied_rules.extend(holder.items().iter().map(|item| format!("|{item}| = 1")));
        }
        if parameter.kind == Kind::Tree {
            self.implied_rules.push(format!(
                "0 <= {}Children[i] <= {}",
                holder.name,
                trees::BOTH_CHILDREN
            ));
        }
        self.holders.push(holder);
        Some(())
    }

    /// Decides whether the rows of a list of lists are columns with names, or lists of one length,
    /// or of any lengths. Rows that have one length in every sample are taken to need that.
    fn shape_rows(
        &self,
        holder: &mut Holder,
        samples: &[Value],
        lengths: &Lengths,
        page: &str,
        taken: &[String],
    ) {
        let widths = |sample: &Value| -> Vec<usize> {
            let mut widths: Vec<_> = sample
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_array)
                .map(Vec::len)
                .collect();
            widths.dedup();
            widths
        };
        let stated = |depth| {
            lengths.equals_of(&Side::Length {
                argument: holder.parameter.name.clone(),
                depth,
                is_text: false,
            })
        };
        let fixed = |depth| {
            stated(depth).iter().find_map(|side| match side {
                Side::Number(count) => usize::try_from(*count).ok(),
                _ => None,
            })
        };
        holder.column_names = column_names(&holder.parameter.name, page);
        let is_about = |found: regex_lite::Captures| same_name(&found[1], &holder.parameter.name);
        let numbers_columns = pattern!(r"(\w+)\[[ij]\]\[\d\]").captures_iter(page).any(is_about);
        let has_width = pattern!(r"(\w+)\[\w\]\.length").captures_iter(page).any(is_about);
        let count = match (holder.column_names.len(), fixed(1)) {
            (0, Some(count)) if fixed(0).is_none() => count,
            (0, None) if numbers_columns && !has_width && stated(1).is_empty() => {
                samples.iter().flat_map(widths).next().unwrap_or(0)
            }
            (count, _) => count,
        };
        let fits_samples = samples.iter().flat_map(widths).all(|width| width == count);
        if count == 0 || count > MOST_COLUMNS || !fits_samples {
            holder.column_names.clear();
            let is_jagged = samples.iter().any(|sample| widths(sample).len() > 1);
            holder.lengths.push(format!(
                "{}Width{}",
                holder.name,
                if is_jagged { "[i]" } else { "" }
            ));
            return;
        }
        for at in 0..count {
            let is_free = |name: &&String| {
                let is_named = lengths.sides().any(|side| *side == Side::Name(name.to_string()));
                let is_column =
                    self.holders.iter().chain([&*holder]).any(|it| it.columns.contains(name));
                !is_named
                    && !is_column
                    && !taken.contains(name)
                    && !RESERVED.contains(&name.as_str())
            };
            let own = holder.column_names.get(at).filter(is_free).cloned();
            holder.columns.push(own.unwrap_or(format!("{}Column{at}", holder.name)));
        }
    }

    /// Gives lengths that are equal the one value that says most, and the page's names their meanings.
    fn name_lengths(&mut self, lengths: &Lengths) {
        let formulas = lengths.sides().filter_map(|side| match side {
            Side::Formula(text) | Side::Name(text) => Some(text),
            _ => None,
        });
        for word in formulas.flat_map(|text| pattern!(r"[A-Za-z][\w.]*").find_iter(text)) {
            let name = word.as_str();
            if !name.contains('.')
                && self.holder(name).is_none()
                && self.page_names.iter().all(|(it, _)| it != name)
            {
                self.page_names.push((name.into(), variable_name(name)));
            }
        }
        // A formula may use a name or a length that a later set gives its value.
        for side in lengths.sides().chain(lengths.sides()) {
            let Some(value) = self.common_value(lengths.equals_of(side)) else { continue };
            match side {
                Side::Name(name) => {
                    let entry = self.page_names.iter_mut().find(|(known, _)| known == name);
                    entry.into_iter().for_each(|(_, meaning)| meaning.clone_from(&value));
                    if let Some(text) = value.strip_suffix("[i]|") {
                        self.implied_rules.push(format!("{text}[i - 1]| = {value}"));
                    }
                }
                Side::Length { argument, depth, is_text: false } => {
                    let holder = self.holders.iter_mut().find(|it| it.parameter.name == *argument);
                    if let Some(length) = holder.and_then(|it| it.lengths.get_mut(*depth)) {
                        *length = value;
                    }
                }
                _ => {}
            }
        }
    }

    fn common_value(&self, equals: &[Side]) -> Option<String> {
        let has_list =
            equals.iter().any(|side| matches!(side, Side::Length { is_text: false, .. }));
        let ranked = equals.iter().filter_map(|side| {
            Some(match side {
                Side::Number(number) => (0, number.to_string()),
                Side::Argument(name) => (1, variable_name(name)),
                Side::Formula(text) => (2, format!("({})", self.translate(text))),
                Side::Length { argument, depth: 0, is_text: true } => {
                    (3, format!("|{}|", variable_name(argument)))
                }
                Side::Name(name) if has_list => (4, variable_name(name)),
                Side::Length { argument, depth, is_text: false } => (
                    5,
                    format!(
                        "{}{}",
                        variable_name(argument),
                        if *depth == 0 { "Length" } else { "Width" }
                    ),
                ),
                Side::Length { argument, depth: 1, .. } => {
                    (6, format!("|{}[i]|", variable_name(argument)))
                }
                _ => return None,
            })
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, value)| value)
    }

    fn build_arguments(&mut self, callee: Callee) -> Option<Arguments> {
        let of = |parameters: &[Parameter]| -> Option<Vec<Argument>> {
            parameters.iter().map(|it| self.holder(&it.name)?.argument()).collect()
        };
        let class = match callee {
            Callee::Function(parameters) => {
                return Some(Arguments { first: of(parameters)?, ..Arguments::default() });
            }
            Callee::Class(class) => class,
        };
        let methods = class
            .methods()
            .map(|it| Some(Method { name: camel_case(&it.name), arguments: of(&it.parameters)? }));
        let arguments = Arguments {
            methods: methods.collect::<Option<_>>()?,
            first: of(&class.function("new")?.parameters)?,
            class: Some(class.name.clone()),
        };
        self.implied_rules.push(format!("1 <= {CALLS}"));
        Some(arguments)
    }
}

impl Holder {
    pub fn variables(&self) -> Vec<String> {
        if self.columns.is_empty() { vec![self.name.clone()] } else { self.columns.clone() }
    }

    /// Each variable with its indices, as `grid[i][j]`.
    pub fn items(&self) -> Vec<String> {
        let indices: String =
            INDICES[..self.lengths.len()].iter().map(|it| format!("[{it}]")).collect();
        self.variables().iter().map(|name| format!("{name}{indices}")).collect()
    }

    pub fn has_nodes(&self) -> bool {
        matches!(self.parameter.kind, Kind::Tree | Kind::Linked)
    }

    pub fn is_tree(&self) -> bool {
        self.parameter.kind == Kind::Tree
    }

    fn argument(&self) -> Option<Argument> {
        let indices: Vec<_> =
            INDICES[..self.lengths.len()].iter().map(|it| Expr::name(it)).collect();
        let value = |name: &String| Form::Value(Expr::Name(name.clone(), indices.clone()));
        let is_tree = self.is_tree();
        let mut form = match &self.columns[..] {
            [] if is_tree => {
                Form::Fixed(vec![value(&self.name), value(&format!("{}Children", self.name))])
            }
            [] => value(&self.name),
            columns => Form::Fixed(columns.iter().map(value).collect()),
        };
        for (length, index) in self.lengths.iter().zip(INDICES).rev() {
            let names =
                pattern!("[A-Za-z][A-Za-z0-9]*").find_iter(length).map(|it| it.as_str().to_owned());
            let last = notation::formula(length, &Vec::from_iter(names))?.plus(-1);
            form = Form::List(
                Counter { index: index.into(), first: Expr::Number(0), last },
                form.into(),
            );
        }
        if is_tree {
            form = Form::Tree { is_search: false, nodes: form.into() };
        }
        Some(Argument { name: self.name.clone(), form })
    }
}

/// `minK` for `min_k`, since in the stored file `_` starts a subscript.
fn variable_name(name: &str) -> String {
    let name = camel_case(name.trim_start_matches('_'));
    if RESERVED.contains(&name.as_str()) { name + "Value" } else { name }
}

/// `["u", "v"]` if the page has `edges[i] = [ui, vi]`.
fn column_names(argument: &str, page: &str) -> Vec<String> {
    let rows = pattern!(r"(\w+)\[([a-z])\] ?==? ?\[(\w+(?:, ?\w+)+)\]").captures_iter(page);
    let Some(row) = rows.into_iter().find(|row| same_name(&row[1], argument)) else {
        return Vec::new();
    };
    let names: Vec<_> = row[3].split(',').map(str::trim).collect();
    if !names.iter().all(|name| name.starts_with(|c: char| c.is_ascii_alphabetic())) {
        return Vec::new();
    }
    let stems: Option<Vec<_>> =
        names.iter().map(|name| name.strip_suffix(&row[2]).filter(|it| !it.is_empty())).collect();
    stems.unwrap_or(names).iter().map(|stem| camel_case(stem)).collect()
}

/// The values that the samples have for a parameter.
fn samples_of(statement: &Statement, parameter: &Parameter) -> Vec<Value> {
    let place =
        |parameters: &[Parameter]| parameters.iter().position(|it| it.name == parameter.name);
    let mut found = Vec::new();
    for input in &statement.sample_inputs {
        let lines = values::arguments(input).unwrap_or_default();
        let lines: Vec<Value> =
            lines.iter().map(|it| serde_json::from_str(&it.value).unwrap_or_default()).collect();
        match (statement.callee, &lines[..]) {
            (Callee::Function(parameters), _) => {
                found.extend(place(parameters).and_then(|at| lines.get(at)).cloned())
            }
            (Callee::Class(class), [Value::Array(names), Value::Array(lists)]) => {
                for (call, (name, list)) in names.iter().zip(lists).enumerate() {
                    let function = class.function(if call == 0 {
                        "new"
                    } else {
                        name.as_str().unwrap_or_default()
                    });
                    found.extend(function.and_then(|it| list.get(place(&it.parameters)?)).cloned());
                }
            }
            _ => {}
        }
    }
    found
}
