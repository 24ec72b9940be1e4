//! Runs a LeetCode solution on the site's own case text. A bundle for LeetCode holds none of this.
//!
//! One line after the solution, [`main!`], declares what the site declares and reads a case.

mod arguments;
mod cases;
mod checker;
mod convert;
mod nodes;
mod stdout;
mod value;

pub use arguments::Arguments;
pub use cases::Calls;
pub use checker::CheckerFiles;
pub use convert::{Read, Show};
pub use nodes::{List, Tree};
pub use value::Value;

/// Declares `ListNode`, `TreeNode`, `NestedInteger` and `main`, and for a function also `Solution`.
///
/// A function is written as its call. An argument that is changed in place has `&mut` before it:
///
/// ```no_run
/// impl Solution {
///     pub fn rotate(nums: &mut Vec<i32>, k: i32) {
///         let k = k as usize % nums.len();
///         nums.rotate_right(k);
///     }
/// }
///
/// leetcode_driver::main!(Solution::rotate(&mut nums, k));
/// ```
///
/// A design class is written as its constructor, then its methods:
///
/// ```no_run
/// struct Counter(i32);
///
/// impl Counter {
///     fn new(start: i32) -> Self {
///         Self(start)
///     }
///
///     fn add(&mut self, amount: i32) -> i32 {
///         self.0 += amount;
///         self.0
///     }
/// }
///
/// leetcode_driver::main!(Counter::new(start), add(amount));
/// ```
///
/// Anything else is written as a closure, which gets the lines of a case and gives the answer:
///
/// ```no_run
/// struct Codec;
///
/// impl Codec {
///     fn encode(&self, words: Vec<String>) -> String {
///         words.join(" ")
///     }
///
///     fn decode(&self, text: String) -> Vec<String> {
///         text.split(' ').map(String::from).collect()
///     }
/// }
///
/// leetcode_driver::main!(|words| Codec.decode(Codec.encode(words)));
/// ```
#[macro_export]
macro_rules! main {
    ($($call:tt)*) => {
        $crate::declare_types!($($call)*);

        fn main() {
            $crate::run($crate::solver!($($call)*));
        }
    };
}

/// Declares `brute` in a stress file. It takes what [`main!`] does, and calls the slow solution.
#[macro_export]
macro_rules! brute {
    ($($call:tt)*) => {
        $crate::declare_types!($($call)*);

        pub fn brute(input: &str) -> String {
            $crate::answer_text(input, $crate::solver!($($call)*))
        }
    };
}

/// Holds stand-ins for the site's own code, such as an API that a problem calls. They are ordinary
/// items here, and a bundle leaves them out.
#[macro_export]
macro_rules! site {
    ($($item:item)*) => {
        $(#[allow(unused, non_snake_case)] $item)*
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! declare_types {
    ($class:ident::$function:ident($($argument:tt)*) $(,)?) => {
        $crate::declare_nodes!();

        struct $class;
    };
    ($($call:tt)*) => {
        $crate::declare_nodes!();
    };
}

/// A closure from a case's [`Arguments`] to its answer.
#[doc(hidden)]
#[macro_export]
macro_rules! solver {
    ($class:ident::new($($setting:tt)*), $($method:ident($($argument:tt)*)),+ $(,)?) => {
        |mut input| {
            let mut calls = input.calls(stringify!($class))?.into_iter();
            let (_, mut arguments) = calls.next().expect("the first call is the constructor");
            #[allow(unused_mut)]
            let mut object = $crate::call!(arguments, |object, _changed| object, [$class::new] [] [] $($setting)*);
            drop(arguments);
            let mut answers = vec![$crate::Value::Null];
            for (name, mut arguments) in calls {
                answers.push($(if $crate::same_name(&name, stringify!($method)) {
                    $crate::call!(arguments, |result, _changed| $crate::Show::show(&result), [object.$method] [] [] $($argument)*)
                } else)+ {
                    return Err(format!("{} has no method `{name}`", stringify!($class)));
                });
            }
            Ok($crate::Value::List(answers))
        }
    };
    ($class:ident::$function:ident($($argument:tt)*) $(,)?) => {
        |mut input| {
            Ok($crate::call!(input, |result, changed| $crate::answer(&result, changed), [$class::$function] [] [] $($argument)*))
        }
    };
    (|| $body:expr $(,)?) => {
        $crate::solver!(| | $body)
    };
    (|$($name:ident $(: $type:ty)?),* $(,)?| $body:expr $(,)?) => {
        |mut input| {
            $(
                #[allow(unused, non_snake_case)]
                let mut $name $(: $type)? = input.take(stringify!($name))?;
            )*
            input.finish()?;
            #[allow(unused, non_snake_case)]
            let result = $body;
            Ok($crate::Show::show(&result))
        }
    };
}

/// Reads each argument, makes the call, and hands on its result with the arguments that it changed.
/// Each argument's type is inferred from the function that it is passed to.
#[doc(hidden)]
#[macro_export]
macro_rules! call {
    ($input:ident, $then:expr, $callee:tt [$($passed:expr,)*] [$($changed:ident)*] &mut $name:ident $(, $($rest:tt)*)?) => {{
        let mut $name = $input.take(stringify!($name))?;
        $crate::call!($input, $then, $callee [$($passed,)* &mut $name,] [$($changed)* $name] $($($rest)*)?)
    }};
    ($input:ident, $then:expr, $callee:tt [$($passed:expr,)*] $changed:tt $name:ident $(, $($rest:tt)*)?) => {{
        let $name = $input.take(stringify!($name))?;
        $crate::call!($input, $then, $callee [$($passed,)* $name,] $changed $($($rest)*)?)
    }};
    ($input:ident, $then:expr, [$($callee:tt)*] [$($passed:expr,)*] [$($changed:ident)*]) => {{
        $input.finish()?;
        let result = $($callee)*($($passed),*);
        let changed: Vec<$crate::Value> = vec![$($crate::Show::show(&$changed)),*];
        $then(result, changed)
    }};
}

/// What LeetCode shows for a function: its result, or the argument that it changed in place, cut to
/// the new length if that is the result.
#[doc(hidden)]
pub fn answer(result: &impl Show, changed: Vec<Value>) -> Value {
    match (result.show(), changed.into_iter().next()) {
        (Value::Null, Some(changed)) => changed,
        (Value::Number(length), Some(Value::List(items))) => {
            match length.parse().ok().and_then(|length| items.get(..length)) {
                Some(kept) => Value::List(kept.to_vec()),
                None => Value::Number(length),
            }
        }
        (result, _) => result,
    }
}

/// Whether `getMin` in a case means `get_min` in Rust.
#[doc(hidden)]
pub fn same_name(in_case: &str, in_rust: &str) -> bool {
    let plain = |name: &str| name.trim_start_matches("r#").replace('_', "").to_lowercase();
    plain(in_case) == plain(in_rust)
}

/// Reads the case from standard input and prints the answer. What `solve` prints goes to standard error.
#[doc(hidden)]
pub fn run(solve: impl FnOnce(Arguments) -> Result<Value, String>) {
    let text = std::io::read_to_string(std::io::stdin()).map_err(|error| error.to_string());
    match text.and_then(|text| stdout::diverted(|| solve(Arguments::parse(&text)))) {
        Ok(answer) => println!("{answer}"),
        Err(cause) => {
            eprintln!("bad case: {cause}");
            std::process::exit(2);
        }
    }
}

/// The answer to the case `text`, in a process that answers many.
#[doc(hidden)]
pub fn answer_text(text: &str, solve: impl FnOnce(Arguments) -> Result<Value, String>) -> String {
    nodes::forget();
    solve(Arguments::parse(text)).unwrap_or_else(|cause| panic!("bad case: {cause}")).to_string()
}
