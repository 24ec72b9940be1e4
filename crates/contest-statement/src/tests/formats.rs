//! From a written format to `input!`.

use super::*;

/// The code on one line, without `input!` around its entries.
fn code(statement: &str, sample: &str) -> String {
    let derived = derive(&task(statement, &[sample]));
    let Some(reader) = derived.reader else { return derived.notes.concat() };
    syn::parse_str::<syn::File>(&format!("fn main() {{ {} }}", reader.code)).expect(&reader.code);
    // What is stored gives the same code again.
    let stored = Generator::parse(&derived.facts.unwrap()).unwrap();
    assert_eq!(stored.reader().unwrap().code, reader.clone().without_usize1().code);
    let line = reader.code.split_whitespace().collect::<Vec<_>>().join(" ");
    crate::pattern!(r"input! \{ (.*?), \}").replace_all(&line, "<$1>").into()
}

fn assert_formats(rows: &[(&str, &str, &str)]) {
    let actual = |format: &str, sample| code(&format!("# Input\n> {format}"), sample);
    assert_rows(rows.iter().map(|&(format, sample, code)| (format, actual(format, sample), code)));
}

#[test]
fn arrays_rows_and_grids() {
    assert_formats(&[
        (r"$N$ / $A_1$ $A_2$ $\ldots$ $A_N$", "2 / 5 6", "<n: usize, a: [usize; n]>"),
        (r"N / a_0 a_1 ... a_{N-1}", "2 / 5 -6", "<n: usize, a: [i64; n]>"),
        (r"$N$ / $P_2\ \cdots\ P_{N-1}\ P_N$", "3 / 1 1", "<n: usize, p: [usize; n - 1]>"),
        (r"$N$ / $A _ 1$ $\dots$ $A _ {2N}$", "1 / 5 6", "<n: usize, a: [usize; 2 * n]>"),
        (r"$N$ / $A_0$ $\dots$ $A_{2^N-1}$", "1 / 5 6", "<n: usize, a: [usize; 1 << n]>"),
        (
            r"$N$ / $A_1$ $B_1$ / $:$ / $A_N$ $B_N$",
            "1 / 5 6",
            "<n: usize, ab: [(usize, usize); n]>",
        ),
        (
            r"$N$ / $x_1$ $y_1$ $\dots$ $x_N$ $y_N$",
            "2 / 1 2 3 4",
            "<n: usize, xy: [(usize, usize); n]>",
        ),
        (
            r"$N$ / $A_1$ $S_1$ / $\hspace{1em}\vdots$ / $A_N$ $S_N$",
            "1 / 5 ab",
            "<n: usize, a_s: [(usize, Chars); n]>",
        ),
        (
            r"$H$ $W$ / $A_{1,1}$ $\dots$ $A_{1,W}$ / $\vdots$ $\ddots$ $\vdots$ / $A_{H,1}$ $\dots$ $A_{H,W}$",
            "1 2 / 3 4",
            "<h: usize, w: usize, a: [[usize; w]; h]>",
        ),
        (
            r"$H$ $W$ / $a_{11}$$...$$a_{1W}$ / $:$ / $a_{H1}$$...$$a_{HW}$",
            "2 3 / .#. / ##.",
            "<h: usize, w: usize, a: [Chars; h]>",
        ),
        (
            r"$H$ $W$ / $C_{1,1}C_{1,2}\dots C_{1,W}$ / $\vdots$ / $C_{H,1}C_{H,2}\dots C_{H,W}$",
            "2 3 / 101 / 110",
            "<h: usize, w: usize, c: [Chars; h]>",
        ),
        (r"$c_{1,1}$ $c_{1,2}$ / $c_{2,1}$ $c_{2,2}$", "1 2 / 3 4", "<c: [[usize; 2]; 2]>"),
        (r"$x_1$ $y_1$ / $x_2$ $y_2$", "1 2 / 3 4", "<x1: usize, y1: usize, x2: usize, y2: usize>"),
        (
            r"$M$ $m$ $s_x$ $H_A$ $A'$",
            "1 2 3 4 0.5",
            "<big_m: usize, m: usize, sx: usize, h_a: usize, a2: f64>",
        ),
        (r"$N$ / $A_N$ $A_{N-1}$ $\dots$ $A_0$", "1 / 5 6", "<n: usize, a: [usize; n + 1]>"),
    ]);
}

#[test]
fn jagged_rows_and_triangles() {
    assert_formats(&[
        (
            r"$N$ / $K_1$ $A_{1,1}$ $\dots$ $A_{1,K_1}$ / $\vdots$ / $K_N$ $A_{N,1}$ $\dots$ $A_{N,K_N}$",
            "2 / 1 5 / 0",
            "<n: usize, a: [[usize]; n]>",
        ),
        (
            r"$N$ / $P_1$ $C_1$ / $F_{1,1}$ $\dots$ $F_{1,C_1}$ / $\vdots$ / $P_N$ $C_N$ / $F_{N,1}$ $\dots$ $F_{N,C_N}$",
            "1 / 9 2 / 4 5",
            "<n: usize, pf: [(usize, [usize]); n]>",
        ),
        (
            r"$N$ / $K_1$ $A_{1,1}$ $\dots$ $A_{1,K_1}$ $R_1$ / $\vdots$ / $K_N$ $A_{N,1}$ $\dots$ $A_{N,K_N}$ $R_N$",
            "1 / 2 4 5 9",
            "<n: usize, ar: [([usize], usize); n]>",
        ),
        (
            r"$N$ / $C_1$ $R_1$ $A_{1,1}$ $\dots$ $A_{1,C_1}$ / $\vdots$ / $C_N$ $R_N$ $A_{N,1}$ $\dots$ $A_{N,C_N}$",
            "1 / 2 9 4 5",
            "<n: usize> let mut cra = Vec::new(); \
             for _ in 0..n { <c: usize, r: usize, a: [usize; c]> cra.push((c, r, a)); }",
        ),
        (
            r"$N$ / $L_1$ $\dots$ $L_N$ / $A_{1,1}$ $\dots$ $A_{1,L_1}$ / $\vdots$ / $A_{N,1}$ $\dots$ $A_{N,L_N}$",
            "2 / 1 2 / 5 / 6 7",
            "<n: usize, l: [usize; n]> let mut a = Vec::new(); \
             for i in 1..=n { <row: [usize; l[i - 1]]> a.push(row); }",
        ),
        (
            r"$N$ / $D_{1,2}$ $D_{1,3}$ $\dots$ $D_{1,N}$ / $D_{2,3}$ $\dots$ $D_{2,N}$ / $\vdots$ / $D_{N-1,N}$",
            "3 / 1 2 / 3",
            "<n: usize> let mut d = Vec::new(); for i in 1..n { <row: [usize; n - i]> d.push(row); }",
        ),
        (
            r"$N$ / $D_{1,2}$ $\dots$ $D_{1,N}$ / $\vdots$ / $D_{N-1,N}$",
            "3 / 1 2 / 3",
            "<n: usize> let mut d = Vec::new(); for i in 1..n { <row: [usize; n - i]> d.push(row); }",
        ),
        (
            r"$N$ / $A_{1,1}$ / $A_{2,1}$ $A_{2,2}$ / $\vdots$ / $A_{N,1}$ $A_{N,2}$ $\dots$ $A_{N,N}$",
            "2 / 1 / 2 3",
            "<n: usize> let mut a = Vec::new(); for i in 1..=n { <row: [usize; i]> a.push(row); }",
        ),
        (
            r"$N$ / $A_{1,1,1}$ $\dots$ $A_{1,1,N}$ / $\vdots$ / $A_{1,N,1}$ $\dots$ $A_{1,N,N}$ / $\vdots$ / $A_{N,1,1}$ $\dots$ $A_{N,1,N}$ / $\vdots$ / $A_{N,N,1}$ $\dots$ $A_{N,N,N}$",
            "2 / 1 2 / 3 4 / 5 6 / 7 8",
            "<n: usize, a: [[[usize; n]; n]; n]>",
        ),
    ]);
}

#[test]
fn test_cases_and_queries() {
    let cases = "<t: usize> for _ in 0..t { <n: usize, a: [usize; n]> }";
    let queries = "<q: usize> for _ in 0..q { <kind: usize> \
                   match kind { 1 => { <x: usize, y: usize> } 2 => {} _ => unreachable!(), } }";
    let asked = "2 / 1 5 6 / 2";
    assert_formats(&[
        (
            "$T$ / ${\\rm case}_1$ / $\\vdots$ / ${\\rm case}_T$\n> $N$ / $A_1$ $\\dots$ $A_N$",
            "1 / 1 / 7",
            cases,
        ),
        ("$T$\nThen the cases follow.\n> $N$ / $A_1$ $\\dots$ $A_N$", "2 / 1 / 7 / 1 / 8", cases),
        (
            "$Q$ / $\\text{query}_1$ / $\\vdots$ / $\\text{query}_Q$\n> $1$ $x$ $y$\n> $2$",
            asked,
            queries,
        ),
        ("$Q$ / $Query\\ 1$ / $\\vdots$ / $Query\\ Q$\n> 1 $x_i$ $y_i$ / 2", asked, queries),
        ("$Q$ / $1$st query / $\\vdots$ / $Q$-th query\n> `1 x y`\n> `2`", asked, queries),
        ("$Q$ / $q_1$ / $\\vdots$ / $q_Q$\n> $1\\ x\\ y$\n> $2$", asked, queries),
        (
            "$Q$ / $query_1$ / $\\vdots$ / $query_Q$\n# Statement\n- `1 x y`: Add.\n- `2`: Print.",
            asked,
            queries,
        ),
        (
            "$Q$ / $query_1$ / $\\vdots$ / $query_Q$\n> + $x$\n> `?`",
            "2 / + 5 / ?",
            "<q: usize> for _ in 0..q { <kind: char> \
             match kind { '+' => { <x: usize> } '?' => {} _ => unreachable!(), } }",
        ),
        (
            "$Q$ / $query_1$ / $\\vdots$ / $query_Q$\n> ADD $x$\n> `DELETE`",
            "2 / ADD 5 / DELETE",
            "<q: usize> for _ in 0..q { <kind: String> match kind.as_str() \
             { \"ADD\" => { <x: usize> } \"DELETE\" => {} _ => unreachable!(), } }",
        ),
    ]);
}

#[test]
fn types_fit_the_constraints_and_not_just_the_samples() {
    let statement = r"# Constraints
- $0 \le A \le 10^{18}$
- $|B| \le 10^{18}$
- $1 \le C \le 10^{30}$
- $1 \le D < 10^{100}$
- $E$ is a string of length $3$ consisting of digits.
- $F$ is `L` or `R`.
- $G$ is `north` or `south`.
- $H$ is a real number between $0$ and $9$.
# Input
> $A$ $B$ $C$ $D$ $E$ $F$ $G$ $H$";
    assert_eq!(
        code(statement, "1 1 1 1 111 L north 1"),
        "<a: i64, b: i64, c: u128, d: Chars, e: Chars, f: char, g: String, h: f64>"
    );
}

#[test]
fn a_format_that_fails_gives_a_note_and_no_code() {
    let array = "# Input\n> $N$ / $A_1$ $\\dots$ $A_N$";
    let long = format!("{}\n{array}", "Blah. ".repeat(20_000));
    let rows: [(_, &[_], _); 6] = [
        (&*long, &["1 / 5"], "too long"),
        (array, &["1 / 5", "2 / 5"], "does not fit sample 2"),
        (array, &["1 / 5 6"], "does not fit sample 1"),
        (array, &["99999999999999999999 / 5"], "does not fit sample 1"),
        (array, &[], "no sample"),
        ("# Input\n> $N$ / $A_1$ $\\dots$", &["1 / 5"], "not understood"),
    ];
    for (statement, samples, note) in rows {
        let Derived { reader, facts, notes, .. } = derive(&task(statement, samples));
        assert!(reader.is_none() && facts.is_none() && notes[0].contains(note), "{notes:?}");
    }
}

#[test]
fn the_modint_is_the_one_that_the_answer_needs() {
    let modint = |story: &str| {
        derive(&task(story, &[]))
            .modint
            .and_then(|import| import.lines().last())
            .unwrap_or_default()
            .to_owned()
    };
    let rows = [
        ("Count them, modulo $998244353$.", "use ac_library::ModInt998244353 as Mint;"),
        ("$10 ^ 9 + 7$ で割った余りを求めよ。", "use ac_library::ModInt1000000007 as Mint;"),
        (
            "Print the count modulo $1{,}000{,}000{,}007$.",
            "use ac_library::ModInt1000000007 as Mint;",
        ),
        ("Is $N$ below $998244353$?", ""),
    ];
    assert_rows(rows.map(|(story, line)| (story, modint(story), line)));
}
