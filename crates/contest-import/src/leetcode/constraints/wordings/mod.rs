//! The sentences that LeetCode's constraints have and other sites' do not, in English and Chinese.
//! They come in the regular spelling of [`sentence`](contest_statement::sentence), and every word has to be
//! accounted for.

mod letters;
mod lists;

pub use lists::Properties;

use super::marking::unquoted;
use super::variables::{CALLS, Holder, Variables};
use contest_statement::sentence::{Phrases, pattern};
use letters::about_letters;
use lists::about_lists;

pub enum Claim {
    /// Lists of rules in the stored notation. The first that holds on the samples counts.
    Rules(Vec<Vec<String>>),
    /// What is said of a graph, in the words that every site shares.
    Graph(&'static str),
}

pub const TREE: &str = "the graph is a tree";
pub const CONNECTED: &str = "the graph is connected";
pub const SIMPLE: &str = "the graph is simple";

/// A term that a sentence is about.
pub struct Subject<'a> {
    pub holder: &'a Holder,
    /// As the sentence has it, such as `nums`, `nums[i]` or `(x[i], y[i])`.
    pub term: String,
}

pub fn without_lead(text: &str) -> String {
    let lead = pattern!(
        r"^(?:the )?(?:input|test ?cases?|tests)(?: is| are| will be)? (?:generated|given|designed) (?:such|so|in a way) that ",
        r"|^(?:it is|it's) guaranteed that |^you (?:may|can) assume (?:that )?|^note(?: that|:) ",
        r"|^(?:题目|生成的|给定的?)?(?:测试用例|测试数据|输入数据|输入|数据)?(?:保证|确保|满足)[,:]?"
    );
    lead.replace(text, "").into()
}

pub fn speaks_of_trees(text: &str) -> bool {
    pattern!(r"\btree\b|connected").is_match(text)
}

pub fn claim(text: &str, variables: &Variables) -> Option<Claim> {
    if let Some(claim) = about_graph(text, variables) {
        return Some(claim);
    }
    let single = |rules: Option<Vec<String>>| rules.map(|rules| vec![rules]);
    let readings = single(about_calls(text, variables)).or_else(|| single(about_numbers(text)));
    let readings = readings.or_else(|| {
        let (subjects, rest) = take_subjects(text, variables)?;
        single(about_letters(&subjects, &rest)).or_else(|| about_lists(&subjects, &rest))
    });
    readings.map(Claim::Rules)
}

/// The arguments that a sentence names before anything else, and the rest of it.
fn take_subjects<'a>(text: &str, variables: &'a Variables) -> Option<(Vec<Subject<'a>>, Phrases)> {
    let mut phrases = Phrases::new(text);
    let of_nodes = pattern!(
        r"\b(?:nodes?|in the (?:binary |linked )?(?:tree|list))\b|(?:二叉)?树[中上]|链表中|[节结]点"
    );
    let all = pattern!(r"\b(?:both|each|the) (?:arrays?|strings?|lists?)\b|两个数组|每个数组");
    let mut subjects = Vec::new();
    let named = pattern!(
        r"(⟨(?:char)?\(?[A-Za-z][^⟩]*⟩(?:(?:,? and |, ?|和|与|以?及)⟨(?:char)?\(?[A-Za-z][^⟩]*⟩)*)"
    );
    if let Some(list) = phrases.take(named) {
        for term in pattern!(r"⟨(\([^⟩]*|char[^⟩]*)⟩|(\w+(?:\[[^\]]*\])*)|[|<>=+*/-]")
            .captures_iter(&list[0])
        {
            let term = term.get(1).or(term.get(2))?.as_str();
            let variable = pattern!(r"^(?:char)?\(?(\w+)").captures(term)?;
            match variables.holder_of(&variable[1]) {
                Some(holder) => subjects.push(Subject { holder, term: term.into() }),
                None if term == "and" => {}
                None => return None,
            }
        }
    } else {
        let is_of_nodes = phrases.remove(of_nodes);
        let is_of_all = phrases.remove(all);
        let lists = variables
            .holders
            .iter()
            .filter(|it| is_of_nodes && it.has_nodes() || is_of_all && !it.lengths.is_empty());
        subjects.extend(lists.map(|holder| Subject { holder, term: holder.name.clone() }));
    }
    if subjects.is_empty() { None } else { Some((subjects, phrases)) }
}

fn unmarked(code: &str) -> String {
    unquoted(code.trim_matches(['⟦', '⟧', '⟨', '⟩']))
}

/// "`k` divides `n`", and what the shared wordings know only in English and Japanese.
fn about_numbers(text: &str) -> Option<Vec<String>> {
    let parts = |wording: &contest_statement::sentence::Regex| -> Option<Vec<String>> {
        Some(
            wording
                .captures(text)?
                .iter()
                .skip(1)
                .flatten()
                .map(|it| unmarked(it.as_str()))
                .collect(),
        )
    };
    if let Some([divisor, number]) = parts(pattern!("^(<m>)(?: divides |能?整除)(<m>)$")).as_deref()
    {
        return Some(vec![format!("({number}) % ({divisor}) = 0")]);
    }
    if let Some([number, divisor]) =
        parts(pattern!("^(<m>)(?:是(<m>)的倍数|(?:能|可以?)被(<m>)整除)$")).as_deref()
    {
        return Some(vec![format!("({number}) % ({divisor}) = 0")]);
    }
    if let Some([number, parity]) = parts(pattern!("^(<m>)[是为](?:一个)?([奇偶])数$")).as_deref()
    {
        return Some(vec![format!("({number}) % 2 = {}", u8::from(parity == "奇"))]);
    }
    let options = pattern!(
        "^(<m>)的?值?(?:不是(<m>),?就是(<m>)|要么[是为](<m>),?要么[是为](<m>)|只?能?[是为](<m>)或者?[是为]?(<m>))$"
    );
    let [item, one, other] = &parts(options)?[..] else { return None };
    Some(vec![format!("{item} in {{{one}, {other}}}")])
}

/// A limit on some methods' calls is taken for all of them together, which only leaves cases out.
fn about_calls(text: &str, variables: &Variables) -> Option<Vec<String>> {
    let mut phrases = Phrases::new(text);
    let mut named = Vec::new();
    for method in &variables.methods {
        let word =
            contest_statement::sentence::Regex::new(&format!(r"(?i)⟨?\b{method}\b⟩?(?:\(\))?"))
                .ok()?;
        let is_named = phrases.remove(&word);
        if is_named {
            named.push(method);
        }
    }
    let is_about_calls = phrases.remove(pattern!(r"\bcall(?:s|ed)?\b|调用"));
    if variables.methods.is_empty() || !is_about_calls {
        return None;
    }
    let rules = if let Some(most) = phrases
        .take(pattern!(r"(?:at most|no more than|up to|not exceed|最多|至多|不会?超过)[^⟨]*?(<m>)"))
    {
        vec![format!("{CALLS} <= {}", unmarked(&most[0]))]
    } else {
        phrases.take(pattern!(r"at least ⟨1⟩|至少(?:会)? *(?:一|⟨1⟩)次"))?;
        named.iter().map(|method| format!("1 <= queries(\"{method}\")")).collect()
    };
    let fillers = pattern!(
        r"\b(?:will|be|made|to|total|altogether|combined|or|functions?|methods?|times|number|does|there|for|test ?case)\b",
        "|总计|总共|一共|合计|方法|函数|操作|次数|每个|以及|[和与及对的次总共会将被]"
    );
    if phrases.has_only(fillers) { Some(rules) } else { None }
}

fn about_graph(text: &str, variables: &Variables) -> Option<Claim> {
    let mut phrases = Phrases::new(text);
    if let Some(name) = phrases.take(pattern!(r"^(?:the )?(?:given )?⟨(\w+)⟩")) {
        variables.holder_of(&name[0]).filter(|holder| holder.columns.len() >= 2)?;
    }
    let wordings = [
        (
            pattern!(
                r"\b(?:represents?|forms?|is) a (?:valid )?(?:undirected )?tree\b|(?:表示|构成|组成|形成|是)的?是?一[棵个](?:有效|合法)?的?(?:无向)?树"
            ),
            TREE,
        ),
        (
            pattern!(
                r"\bno (?:repeated|duplicate|multiple|parallel) edges\b|at most ⟨1⟩ edge between (?:any|every|each) (?:pair of|⟨2⟩) (?:vertices|nodes)|(?:没有|不存在|不含|无)重复?的?边|之间(?:至多|最多)只?有一条边"
            ),
            "there are no multi-edges",
        ),
        (
            pattern!(r"\bno self[- ]?(?:loops|edges)\b|(?:没有|不存在|不含|无)自环"),
            "there are no self-loops",
        ),
        (
            pattern!(
                r"\bno (?:self[- ]?(?:loops|edges) (?:or|and) (?:no )?(?:repeated|duplicate|multiple) edges|(?:repeated|duplicate|multiple) edges (?:or|and) (?:no )?self[- ]?(?:loops|edges))"
            ),
            SIMPLE,
        ),
        (pattern!(r"\bgraph is connected\b|图是连通的"), CONNECTED),
    ];
    let fillers =
        pattern!(r"\b(?:there|graph|edges|has|contains?)\b|给定的?|任意|两个|[节顶]?点|[图中]");
    wordings.into_iter().find_map(|(wording, sentence)| {
        let mut phrases = phrases.clone();
        phrases.take(wording)?;
        if phrases.has_only(fillers) { Some(Claim::Graph(sentence)) } else { None }
    })
}
