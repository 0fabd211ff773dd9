//! Programs made from a seed, and edits of them, that always compile and end.
//!
//! Each node has a seed of its own, derived from its parent's. An edit gives a few nodes another.

use hazmut::source::Language;

const METHODS: u64 = 3;
const CONSTANTS: u64 = 2;
/// One node in this many is edited.
const RARITY: u64 = 30;
pub const INPUT_BITS: u64 = 6;

fn mix(seed: u64, salt: u64) -> u64 {
    let hash = blake3::hash(&[seed.to_le_bytes(), salt.to_le_bytes()].concat());
    u64::from_le_bytes(hash.as_bytes()[..8].try_into().unwrap())
}

pub struct Program {
    pub language: Language,
    pub seed: u64,
    /// `None` for the original.
    pub edit: Option<u64>,
}

#[derive(Clone, Copy)]
struct Scope {
    depth: u32,
    method: u64,
    /// The labels of the outermost and the innermost loop.
    loops: Option<(u64, u64)>,
    may_return: bool,
}

impl Program {
    /// A subclass of `Machine`, whose `m0` runs it.
    pub fn text(&self, class: &str) -> String {
        let mut members = String::new();
        for index in 0..CONSTANTS {
            let value = self.edited(mix(self.seed, 100 + index)) % 99;
            members += &self.say(
                &format!("static final int K{index} = {value};\n"),
                &format!("val K{index} = {value}\n"),
            );
        }
        for method in 0..METHODS {
            let scope = Scope { depth: 3, method, loops: None, may_return: true };
            let header = self.say("public void m", "override fun m");
            members +=
                &format!("{header}{method}() {}\n", self.block(mix(self.seed, method), scope));
        }
        let heritage = self.say("extends Machine", ": Machine()");
        format!("class {class} {heritage} {{\n{members}}}\n")
    }

    fn say(&self, java: &str, kotlin: &str) -> String {
        match self.language {
            Language::Java => java.to_owned(),
            Language::Kotlin => kotlin.to_owned(),
        }
    }

    fn edited(&self, seed: u64) -> u64 {
        let other = self.edit.map(|edit| mix(seed, edit));
        other.filter(|other| mix(*other, 0).is_multiple_of(RARITY)).unwrap_or(seed)
    }

    fn block(&self, seed: u64, scope: Scope) -> String {
        let mut text = String::from("{\n");
        for index in 0..=seed % 2 + u64::from(scope.depth == 3) {
            let seed = mix(seed, index);
            let other = self.edited(seed);
            let seeds: &[u64] = match other % 3 {
                _ if other == seed => &[seed],
                0 => &[],
                1 => &[other],
                _ => &[other, seed],
            };
            for &seed in seeds {
                text += &(self.statement(seed, scope) + "\n");
            }
        }
        text + "}"
    }

    fn statement(&self, seed: u64, scope: Scope) -> String {
        let inner = Scope { depth: scope.depth.saturating_sub(1), ..scope };
        let block = |salt, scope| self.block(mix(seed, salt), scope);
        let (test, value) = (self.condition(mix(seed, 1), 2), self.value(mix(seed, 2), 1));
        let name = seed % 1_000_000;
        let in_loop =
            Scope { loops: Some((scope.loops.map_or(name, |(outer, _)| outer), name)), ..inner };
        let apart = Scope { loops: None, may_return: self.language == Language::Java, ..inner };
        let label = self.say(&format!("l{name}:"), &format!("l{name}@"));
        match (mix(seed, 3) % if scope.depth == 0 { 6 } else { 16 }, scope.loops) {
            (0, _) => format!("risk({});", seed % INPUT_BITS),
            (1, _) if scope.may_return => format!("if ({test}) return;"),
            (2 | 3, Some((outer, inner))) => {
                let jump = ["break", "continue"][(mix(seed, 4) % 2) as usize];
                let target = if seed.is_multiple_of(2) { outer } else { inner };
                format!("if ({test}) {jump}{}l{target};", self.say(" ", "@"))
            }
            (4, _) if scope.method + 1 < METHODS => format!("m{}();", scope.method + 1),
            (6, _) => format!("if ({test}) {}", block(5, inner)),
            (7, _) => format!("if ({test}) {} else {}", block(5, inner), block(6, inner)),
            (8, _) => {
                let java = format!("for (int i{name} = 0; i{name} < pick(1); i{name}++)");
                let head = self.say(&java, &format!("for (i{name} in 0 until pick(1))"));
                format!("{label} {head} {}", block(5, in_loop))
            }
            (9, _) => format!("{label} do {} while (again() && {test});", block(5, in_loop)),
            (10, _) => {
                let case = self.edited(mix(seed, 7)) % 3;
                let [a, b, c] = [5, 6, 8].map(|salt| block(salt, inner));
                let end = ["break;", ""][(self.edited(mix(seed, 9)) % 2) as usize];
                self.say(
                    &format!("switch (pick(3)) {{\ncase {case}: {a} {end}\ncase 3: {b} break;\ndefault: {c}\n}}"),
                    &format!("when (pick(3)) {{\n{case} -> {a}\n3 -> {b}\nelse -> {c}\n}}"),
                )
            }
            (11, _) => {
                let ty = ["ArithmeticException", "IllegalStateException"];
                let ty = ty[(self.edited(mix(seed, 7)) % 2) as usize];
                let caught = self.say(&format!("{ty} e{name}"), &format!("e{name}: {ty}"));
                format!("try {} catch ({caught}) {}", block(5, inner), block(6, inner))
            }
            (12, _) => format!("try {} finally {}", block(5, inner), block(6, inner)),
            (13, _) => format!("maybe({test}, {}{});", self.say("() -> ", ""), block(5, apart)),
            (14, _) => {
                let java = "new Runnable() {\npublic void run()";
                let head = self.say(java, "object : Runnable {\noverride fun run()");
                format!("maybe({test}, {head} {}\n}});", block(5, apart))
            }
            (15, _) => self.say(
                &format!("maybe({test}, () -> note({value}));"),
                &format!(
                    "perhaps({})?.let {{ if (it > 0) {}; it }};",
                    seed % INPUT_BITS,
                    block(5, inner)
                ),
            ),
            _ => format!("note({value});"),
        }
    }

    fn condition(&self, seed: u64, depth: u32) -> String {
        let part = |salt| self.condition(mix(seed, salt), depth - 1);
        let own = self.edited(seed);
        match own % 7 {
            0 if depth > 0 => format!("({} && {})", part(1), part(2)),
            1 if depth > 0 => format!("({} || {})", part(1), part(2)),
            2 if depth > 0 => format!("!({})", part(1)),
            _ => format!("bit({})", mix(own, 3) % INPUT_BITS),
        }
    }

    fn value(&self, seed: u64, depth: u32) -> String {
        let part = |salt| self.value(mix(seed, salt), depth - 1);
        let own = self.edited(seed);
        match own % 6 {
            0 if depth > 0 => {
                let (test, a, b) = (self.condition(mix(seed, 1), 1), part(2), part(3));
                self.say(&format!("{test} ? {a} : {b}"), &format!("if ({test}) {a} else {b}"))
            }
            1 if depth > 0 => {
                self.say(&part(1), &format!("perhaps({}) ?: {}", seed % INPUT_BITS, part(1)))
            }
            2 => format!("K{}", mix(own, 4) % CONSTANTS),
            _ => (own % 99).to_string(),
        }
    }
}
