//! The wordings that statements use. Each pattern has its English forms, then its Chinese ones.

use contest_statement::sentence::{Regex, pattern};
use std::sync::LazyLock;

/// Names each [`pattern!`], whose parts are alternatives here.
macro_rules! patterns {
    ($($(#[$about:meta])* $name:ident = $first:literal $(| $other:literal)*;)*) => {$(
        $(#[$about])*
        pub static $name: LazyLock<&Regex> = LazyLock::new(|| pattern!($first $(, "|", $other)*));
    )*};
}

patterns! {
    /// What makes some order free, whatever it is the order of: a word for order, with a word of
    /// indifference before or after it.
    FREE_ORDER = r"\b(any|an arbitrary|arbitrary|whatever|whichever|either|no (particular|specific|special|fixed|required|set))( \w+)? order(ing)?\b"
        | r"\border(ing)?s?\b.{0,80}?((not|n't|never) (\w+ly )?(matter|count|affect|make (a|any) difference)|makes? no difference|(not|n't|never) (be )?(important|relevant|significant|checked|considered|specified|required|fixed|essential)|unimportant|irrelevant|immaterial|insignificant|unspecified|of no (importance|consequence)|(is|are|be) (arbitrary|ignored|free|any|up to you))"
        | r"(regardless of|irrespective of|without regard (to|for)|ignor(e|es|ing)|no matter|no (requirements?|restrictions?|constraints?) (on|for|about)|(not|n't|no need to|never) (care|worry) about|(not|n't) matter)( in)?( the| their| its| what| which)? order"
        | r"(need not|not need to|not have to|n't need to|n't have to|no need to|not required to) (be (sorted|ordered|in order)|sort\b)|\border (that )?you (like|want|wish|choose|prefer)|\border of your choice"
        | "(任意|任何|任一|随意)的?(顺序|次序|排序)"
        | "(顺序|次序).{0,15}?(不重要|无关|不限|任意|随意|自定|均可|都可以|没有?(要求|限制|关系)|不[做作](要求|限制)|无(要求|限制)|无所谓|不影响)"
        | "(不|不用|不需要?|无需|不必|无须)(考虑|要求|关心|在意|在乎).{0,15}?(顺序|次序)|(不限制?|不论|无论|不计|不分|忽略)[^，,]{0,6}?(顺序|次序|先后)|(无需|不必|不需要|不用)排序";
    /// The start of the noun whose order is meant, so that "indices" is found in "index" too.
    ORDERED_THING = r"\border(?:ing)? (?:of|in which) (?:the |these |those )?(?:\w+ed )?(\w{3})";
    /// Words that make the answer the subject.
    ANSWER = r"\b(return|output|print|answer|result|report)(s|ed|ing)?\b|\baccepted\b|\b(find|list) (all|every)\b" | "返回|输出|答案|结果|找出(所有|全部)";
    /// Words that make the input the subject, even in a sentence that began with the answer.
    INPUT = r"\b(input( \w+)? (is|are|may|can|might|will|comes?)|order of the input|(is|are) (\w+ )?(given|provided|supplied)|arriv(e|es|ed|ing))\b|^given\b"
        | "输入.{0,4}?(顺序|可能|可以|是|按|以)|给你|给定|到达|送达";
    /// What comes just before an order phrase and denies it.
    FORBIDDEN = r"\b(cannot|can't|may not|must not) (be )?(return|output)\w*( \w+){0,3} $" | "(不能|不可以)(按照?|以)$";
    SORTED = r"\b(sorted|ascending|descending|increasing|decreasing)\b|\bfrom (the )?\w+ to (the )?(\w+est|large|small|high|low)\b"
        | "升序|降序|递增|递减|排序|[从由].到[大小重轻高低长短晚]";
    TIES = r"\b(ties?|tied|same|equal)\b" | "相同|相等|并列|一样";
    /// Words before an English order phrase, or after a Chinese one, that make it the order of steps.
    STEPS_BEFORE = r"\b(appl(y|ied|ying)|(perform|process|visit)(ed|ing)?|(execut|complet|rearrang|shuffl|concatenat|mak|tak)(e|ed|ing)|reorder(ed|ing)?|operations|moves|swaps|steps|queries)\b( \S+){0,4} $";
    BY_STEPS = r"\b(after|by) \w+ing\b";
    STEPS_AFTER = "^(地|来|去)?(执行|进行|操作|完成|访问|处理|到达|送达|选择|删除|移除|重新|重排|连接|拼接|交换|遍历)";
    /// What follows an order phrase and makes it the answer's.
    ANSWER_AFTER = r"^ ?((is|will be|would be) (accept|fine|valid|correct|ok|allowed)|(in|of|within) (the|your) (\w+ )?(answer|output|result))"
        | "^(地|来)?(返回|输出|[^，,]{0,6}(答案|结果))";
    /// What ends the part of a sentence that frees an order.
    EXCEPTION = r"\b(but|while|whereas|though|although|except|just|only|however|as long as|provided)\b" | "但|不过|只要";
    /// Words for the lists inside the answer.
    INNER_LISTS = r"\b(in|within|inside)( of)? (each|every|the same|a group|the (lists|arrays|groups))\b|\b(inner|inside|within|nested|sublists?|both)\b"
        | r"\b(and|or|as well as|also)\b.{0,40}\b(of (each|every)|their)\b|order of.{0,40} and the order of|\b(elements|items|members|numbers|values|words) of (each|every)\b"
        | "(每|各|同一).{0,8}?[中内里]|内部|组内|内层|子(列表|数组)[中内里]|顺序(和|与|以?及).{0,20}顺序|(和|与|以?及)(每|各|其中)";
    /// Words that make each inner list a set, unless others give it an order.
    SETS = r"\b(combinations|subsets|power set|group (the|all|together))\b" | "的组合|不同组合|组合在一起|子集|幂集|分组";
    SEQUENCES = r"\b(sorted|ascending|increasing|descending|decreasing|permutations?|paths?|sequences?|(original|same|relative) order|(must|should) (keep|be in|stay))\b"
        | "升序|降序|递增|递减|从小到大|从大到小|排列(组合|方式)|全排列|路径|序列|相对顺序|原(有|来的)?顺序";
    /// Words that pick one of the arrangements.
    BEST = r"\b(\w+est|minimum|maximum|lexicographically)\b" | "最|字典序";

    /// Words that leave the choice among answers to the solution.
    ANY_ANSWER = r"\b(return|output|print|report|give)(ing)? (just |only )?(any|either|an arbitrary|whichever|one of (them|these|those))\b"
        | r"\b(return|output) (the|an|a) (index|indices|position|name) (of|to) (any|either)\b"
        | r"\b((any|either) .{0,100}|all [^,]{0,40})\b(is|are|will be|would be) (accepted|acceptable|(judged|considered|regarded)( as)? (correct|valid|right))"
        | r"\b(any|either)( one)?( of them| answer)? (will do|is fine)"
        | r"\b(multiple|several|many|more than one) (\w+ )?(answers?|outputs?)( \w+)? (allowed|accepted|acceptable)"
        | "(返回|输出|给出)(其中|[它他]们之?中)?的?(任意|任何|任一|随便)"
        | "(返回|输出|给出).{0,20}?(任意|任何|任|其中)一[个种组条对].{0,20}?(即可|均可|都可|就行|作为答案)"
        | "(返回|输出|给出)其中(之一|一[个种组]$)"
        | "(任意|任何|任一|任选).{0,40}?((都|均)(会|将|可以?)?被?(视为|视作|认为|接受|判为)|(答案|解|结果|方案|一个|一种)(都可以|均可|即可))";
    /// What shows that "any" is of something other than the choice of an answer.
    NO_CHOICE = r"\b(within|error|differs?|precision|decimal|anything)\b|10\^?-|1e-" | "误差|精度|(任意|任何)[^一]{0,20}最";
    NOT_UNIQUE = r"\bthere (may|might|can|could) (be|exist) (multiple|several|many|more than one) (correct|valid|right) (answer|output)|\b(answer|output) (is not|may not be|need not be) unique"
        | "答案(可能|并)?不唯一|可能(有|存在)多[个种](正确|有效|可行)的?答案";
    TIE_BREAK = r"\b(first|last|sorted|the one)\b" | "第一|最后|那个|那一";
    /// An explanation's words for an output that is as good as the one shown.
    OTHER_OUTPUT = r"\balso (be |have been )?(accepted|acceptable)|\balso (an? )?(valid|correct|possible|right) (answer|output|result)"
        | r"\b(another|other) (accepted|acceptable|(valid|correct) (answer|output))|\b(can|may|could) (also )?return either"
        | "也(是|会|将|可以?|能)?被?(视为|视作|认为是?)?(一[个种])?(正确|有效|可行|合法|符合题意|可接受)的?(答案|输出|结果)|也(会|将|可以?|能)?被接受"
        | "另一[个种](正确|有效|可行)的?(答案|输出)|也可以(返回|输出)";
    OBJECTION = r"\b(but|however|not)\b" | "但|不过|然而";

    RANDOM = r"\brandom(ly|ized|ised)?\b|equally likely|(equal|same) (probability|chance)" | "随机|等概率|概率(相等|相同|均等)";
    /// A function's statement speaks of chance for many reasons, so it has to ask for it.
    ASKS_FOR_CHANCE = r"\b(returns?|outputs?) (an?|one|the)( \w+){0,2} random|\brandomly (return|output)|\breturns? (an?|one) .{0,60}(at random|randomly|equal probability)|\b(write|implement|design)\b.{0,80}(generat|pick|shuffl|return).{0,30}random"
        | "随机地?(返回|输出)|返回(一个|一种)?[^，,]{0,10}随机|(写|实现|设计).{0,40}(生成|返回|打乱).{0,30}随机|等概率地?(返回|输出)";
    /// What a design class's method may do by chance.
    DRAWS = r"\b(return|output|pick|generat|choos|chosen|select|shuffl|draw|sampl)" | "返回|输出|生成|选|打乱|抽";
    /// Chance that is in the tests, or that the answer measures.
    NOT_A_DRAW = r"\b(test ?cases?|tests|input|expected|expectation|probability (that|of (winning|the))|random (access|order|pointer))\b"
        | "测试(用例|数据)|输入|期望|返回.{0,30}的概率$|随机(访问|指针|顺序)";

    MARKUP = r"</?[a-z]+>|[*_]";
    /// A line break within a sentence.
    WRAP = r"\n *([a-z])";
}
