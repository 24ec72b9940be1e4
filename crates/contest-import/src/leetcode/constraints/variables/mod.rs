//! The variables that hold a problem's arguments, and what the page's terms stand for in them.
//!
//! | The page has | The variables are |
//! |---|---|
//! | `nums`, with nothing said of its length | `nums[i]` and `numsLength` |
//! | `grid`, and `n == grid[i].length` | `grid[i][j]`, `gridLength` and `n` |
//! | `edges[i] = [ui, vi]` | `u[i]`, `v[i]` and `edgesLength` |
//! | A tree `root` | `root[i]` for `Node.val`, `rootChildren[i]` and `rootLength` |

mod equal;
mod rows;
mod terms;

use super::cleaning::parameters;
use super::lengths::Lengths;
use super::{Callee, Statement};
use contest_statement::leetcode::signature::{Kind, Parameter, camel_case, same_name};
use rows::samples_of;
use serde_json::Value;

/// The stored file's name for the number of a design class's calls.
pub const CALLS: &str = "calls";
const INDICES: [&str; 2] = ["i", "j"];
/// Words that mean something else in the stored file.
const RESERVED: &[&str] =
    &["i", "j", "and", "or", "in", "for", "text", "decimal", "case", "call", CALLS, "tree", "bst"];

#[derive(Default)]
pub struct Variables {
    /// Those of a design class, as its cases name them.
    pub methods: Vec<String>,
    has_search_trees: bool,
    pub holders: Vec<Holder>,
    /// The names that only the page has, and what each stands for.
    page_names: Vec<(String, String)>,
    /// What holds without being said, as that a `char` is one letter.
    pub implied_rules: Vec<String>,
}

/// The variables of one argument.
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
        if let Callee::Class(class) = statement.callee {
            variables.methods = class.methods().map(|method| camel_case(&method.name)).collect();
            variables.implied_rules.push(format!("1 <= {CALLS}"));
        }
        Some(variables)
    }

    /// The start of the stored file: the arguments, and the variables that are no integers.
    pub fn stored_start(&self, callee: Callee) -> Option<String> {
        let written = |parameters: &[Parameter], joint: &str| {
            let arguments = parameters
                .iter()
                .map(|it| Some(self.holder(&it.name)?.argument(self.has_search_trees)));
            Some(arguments.collect::<Option<Vec<_>>>()?.join(joint))
        };
        let mut text = "version 2\n[arguments]\n".to_owned();
        match callee {
            Callee::Function(parameters) => text += &written(parameters, "\n")?,
            Callee::Class(class) => {
                text += &format!(
                    "new \"{}\": {}",
                    class.name,
                    written(&class.function("new")?.parameters, ", ")?
                );
                for method in class.methods() {
                    text += &format!(
                        "\ncall \"{}\": {}",
                        camel_case(&method.name),
                        written(&method.parameters, ", ")?
                    );
                }
            }
        }
        text += "\n[rules]\n";
        for holder in &self.holders {
            match holder.item {
                Kind::Text | Kind::Char => {
                    text += &format!("text {}\n", holder.variables().join(", "))
                }
                Kind::Float => text += &format!("decimal {}\n", holder.variables().join(", ")),
                _ => {}
            }
        }
        Some(text)
    }

    pub fn make_search_trees(&mut self) {
        self.has_search_trees = true;
        let trees = self.holders.iter().filter(|holder| holder.is_tree());
        self.implied_rules.extend(trees.map(|tree| format!("distinct({}[*])", tree.name)));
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
            self.implied_rules.push(format!("0 <= {}Children[i] <= 3", holder.name));
        }
        self.holders.push(holder);
        Some(())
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

    /// Its line under `[arguments]`.
    fn argument(&self, is_search_tree: bool) -> String {
        let mut row = self.items();
        if self.is_tree() {
            row.push(format!("{}Children[i]", self.name));
        }
        let mut form = row.join(", ");
        if self.is_tree() || !self.columns.is_empty() {
            form = format!("[{form}]");
        }
        for (length, index) in self.lengths.iter().zip(INDICES).rev() {
            form = format!("[{form} for {index} = 0 .. {length} - 1]");
        }
        match (self.is_tree(), is_search_tree) {
            _ if self.lengths.is_empty() => form,
            (false, _) => format!("{} = {form}", self.name),
            (true, false) => format!("{} = tree {form}", self.name),
            (true, true) => format!("{} = bst {form}", self.name),
        }
    }
}

/// `minK` for `min_k`, since in the stored file `_` starts a subscript.
fn variable_name(name: &str) -> String {
    let name = camel_case(name.trim_start_matches('_'));
    if RESERVED.contains(&name.as_str()) { name + "Value" } else { name }
}
