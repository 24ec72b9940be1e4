//! Made-up statements, in the wordings that real ones use.

use super::*;

const FIXED: Freedom = Freedom::Order(Order::Fixed);
const OUTER: Freedom = Freedom::Order(Order::Outer);
const DEEP: Freedom = Freedom::Order(Order::Deep);

fn lists(depth: usize) -> Kind {
    (0..depth).fold(Kind::Integer, |item, _| Kind::List(item.into()))
}

/// Checks statements about a function of `tiles` that gives `result`, or a class with such a method.
#[track_caller]
fn assert_all(wanted: Freedom, result: &Kind, is_design: bool, statements: &[&str]) {
    let subject = Subject { results: vec![result], is_design, input_names: vec!["tiles"] };
    let wrong = statements.iter().map(|text| (text, freedom(text, &subject)));
    let wrong: Vec<_> = wrong.filter(|(_, found)| *found != wanted).collect();
    assert!(wrong.is_empty(), "not {wanted:?}: {wrong:#?}");
}

#[test]
fn the_answers_order_is_free() {
    let statements = [
        "You may return the pairs in **any order**.",
        "Given tiles, return all matching pairs in any\norder.",
        "The answer may be given in an arbitrary order.",
        "Return the pairs, in no particular order.",
        "Return the pairs in whatever order you like.",
        "Return the pairs. Their order doesn’t matter.",
        "Return the pairs. The order of the pairs is not important.",
        "Find the pairs. Any order is accepted.",
        "Return the pairs. They can be listed in any order.",
        "Return the pairs; the output does not need to be sorted.",
        "The order of the output does not matter (only the order inside each pair does).",
        "Return the place of each crack in any order.",
        "Return all combinations in any order. Each must be sorted.",
        "Return the routes in any order, but the stops within each must not be moved.",
        "The tiles arrive in any order. Return the pairs in any order.",
        "Output: []\nExplanation: The pairs can be returned in any order, so [[2],[1]] is also accepted.",
        "Return all legal moves in any order.",
        "Return the pairs of the input that match, in any order.",
        "Return the pairs that you cannot lay, in any order.",
        "Return the indices of the pairs. A pair is two tiles. They must match. The order of the indices does not matter.",
        "Find all the pairs. The order of the indices does not matter.",
        "Return the pairs. The order in which you list them makes no difference.",
        "Return the pairs. There is no requirement on their order.",
        "Return the pairs, in the order of your choice.",
        "返回所有数对（不限顺序）。",
        "找出所有数对 (不分先后)。",
        "你可以按 任意 顺序返回。",
        "你可以按 **任何顺序** 返回答案。",
        "找出所有数对，并以任意次序输出。",
        "答案可以按任意顺序排列。",
        "返回所有数对，顺序不限。",
        "返回所有数对。顺序并不重要。",
        "可以不考虑输出结果的顺序。",
        "返回结果的顺序没有要求。",
    ];
    assert_all(OUTER, &lists(2), false, &statements);
}

#[test]
fn inner_lists_are_free_too() {
    let statements = [
        "You may return the heaps, and the tiles of each heap, in any order.",
        "Return the heaps in any order. The tiles in each heap may be in any order too.",
        "The order of the output and the order of the triples does not matter.",
        "Return the heaps. The order of the heaps and the order within a heap do not matter.",
        "Return both the heaps and their contents in any order.",
        "The numbers in the lists may be returned in any order.",
        "Return all subsets that fit, in any order.",
        "Group the tiles by colour. You can return the answer in any order.",
        "各堆以及每堆中的瓷砖都可以按任意顺序返回。",
        "输出的顺序和三元组的顺序并不重要。",
        "可以按任意顺序返回答案。组内元素的顺序也不重要。",
    ];
    assert_all(DEEP, &lists(2), false, &statements);
    assert_all(OUTER, &lists(1), false, &statements);
    assert_all(DEEP, &lists(1), true, &["list() returns the names in any order."]);
}

#[test]
fn the_order_of_anything_else_frees_nothing() {
    let statements = [
        "The tiles arrive in any order. Return them from small to large.",
        "Return the sizes from small to large. The tiles may be in any order.",
        "Given tiles in any order, return them sorted.",
        "Return the tiles, which are given in any order, from small to large.",
        "Return the sizes. The input is in no particular order.",
        "You may lay the tiles in any order. Return the best row.",
        "Return the smallest row that you get by applying the swaps in any order.",
        "You can process the queries in any order and return their costs.",
        "Return the row after applying the swaps in any order.",
        "Return the row. It has k tiles. Each is square. The order of the swaps does not matter.",
        "You may not return them in any order.",
        "Return the sizes from small to large. The boxes can be in any order.",
        "请从小到大返回它们。瓷砖的顺序是任意的。",
        "答案不能按任意顺序返回。",
        "瓷砖按任意顺序给出。请从小到大返回它们。",
        "你可以按 任意 顺序执行操作，返回字典序最小的结果。",
        "给你一个任意顺序的数组，返回排序后的数组。",
        "返回以任意顺序执行交换后能得到的最小数组。",
    ];
    assert_all(FIXED, &lists(1), false, &statements);
    assert_all(FIXED, &Kind::Integer, false, &["Return the time to lay them in any order."]);
}

#[test]
fn several_answers() {
    let statements = [
        "If there are multiple answers, return any of them.",
        "If several tiles tie, you may return *any* one.",
        "Return the index of any largest tile.",
        "Any valid index will be accepted.",
        "With a tie, any of them is accepted.",
        "With two such tiles, return either.",
        "Several answers are allowed.",
        "There may be multiple correct answers.",
        "答案可能不唯一。",
        "Output: 0\nExplanation: 2 would also be accepted.",
        "如果有多个答案，返回 任意一个 即可。",
        "如果存在多种答案，你可以返回其中任何一个。",
        "返回满足条件的任一下标。任何有效的答案都会被接受。",
        "若有多解，返回其中之一。",
        "输出：0\n解释：2 也是正确答案。",
    ];
    assert_all(Freedom::SeveralAnswers, &Kind::Integer, false, &statements);
    let both = "Return the heaps in any order. If there are many ways, return any of them.";
    let ties = "Return the heaps sorted by size; ties may be in any order.";
    assert_all(Freedom::SeveralAnswers, &lists(2), false, &[both, ties]);
    assert_all(Freedom::SeveralAnswers, &Kind::Text, false, &["Return the letters in any order."]);
}

#[test]
fn one_answer() {
    let statements = [
        "If there are multiple answers, return the smallest.",
        "The answer may not be unique. Return the smallest.",
        "If all checks pass, your solution is accepted.",
        "Any answer within 10^-5 of the true one will be accepted.",
        "Return the highest score of any valid row.",
        "Do not return anything if the row is empty.",
        "Output: 3\nExplanation: \"abc\" is longest, and \"bca\" is also a correct answer.",
        "Output: 3\nExplanation: 4 is also a valid answer, but it is larger.",
        "Each tile breaks at random. Return the expected number of whole tiles.",
        "One tile was added at a random place. Return its size.",
        "如果有多个答案，返回最小的那个。",
        "返回任意两块瓷砖之间的最大距离。",
        "任何误差小于 10^-5 的答案都将被视为正确答案。",
        "每次随机选择一块瓷砖，返回选中红色的概率。",
    ];
    assert_all(FIXED, &Kind::Integer, false, &statements);
    assert_all(FIXED, &Kind::Bool, false, &["Return any of true or false at random."]);
    assert_all(FIXED, &Kind::Integer, true, &["get(i) returns a tile, with random access."]);
}

#[test]
fn random_answers() {
    let statements = [
        "Return a random tile.",
        "Return one of the tiles uniformly at random.",
        "Write a function that generates a uniform random size.",
        "请随机返回一块瓷砖。",
        "等概率地返回一个下标。",
    ];
    assert_all(Freedom::Random, &Kind::Integer, false, &statements);
    let methods =
        ["draw() picks a tile; each is equally likely to be picked.", "pick() 随机选出一块。"];
    assert_all(Freedom::Random, &Kind::Integer, true, &[&statements[..], &methods].concat());
}
