//! Random harm to bytes, to the words that they spell, and to whole lines.

use std::ops::Range;

use fastrand::Rng;

const LONGEST_INPUT: usize = 16 << 10;
const MOST_GROWN: usize = 500;

#[rustfmt::skip]
const AWKWARD: &[&[u8]] = &[
    b"\0", b"\r", b"\r\n", b"\n", b"\t", b"\\", b"\"", b"\"\"\"", b"'", b"`", b"${", b"/*", b"*/", b"//",
    b"\xff", b"\xe9", b"\xef\xbb\xbf", "é".as_bytes(), "🚗".as_bytes(), b"\x1b", b"\\u0000", b"null",
    b"0", b"-1", b"0x", b"1e999", b"2147483648", b"4294967295", b"9223372036854775807", b"18446744073709551615",
];

pub struct Corpus {
    inputs: Vec<Vec<u8>>,
    seeds: usize,
    rng: Rng,
}

impl Corpus {
    pub fn new(inputs: Vec<Vec<u8>>, rng: Rng) -> Self {
        let seeds = inputs.len();
        Self { inputs, seeds, rng }
    }

    pub fn offer(&mut self, input: Vec<u8>) {
        let at = self.seeds + self.rng.usize(..MOST_GROWN);
        match self.inputs.get_mut(at) {
            Some(slot) => *slot = input,
            None => self.inputs.push(input),
        }
    }

    pub fn damaged(&mut self) -> Vec<u8> {
        let (inputs, rng) = (&self.inputs, &mut self.rng);
        let among = if rng.bool() { self.seeds } else { inputs.len() };
        let mut input = inputs[rng.usize(..among)].clone();
        let blows = if rng.bool() { 1 } else { rng.usize(2..6) };
        for _ in 0..blows {
            let donor = &inputs[rng.usize(..inputs.len())];
            let unit = rng.choice([word, word, word, line, stretch]).unwrap();
            let place = unit(&input, rng);
            let put = match rng.u8(..12) {
                0..=1 => Vec::new(),
                2..=5 => donor[unit(donor, rng)].to_vec(),
                6..=7 => [&donor[unit(donor, rng)], &input[place.clone()]].concat(),
                8..=9 => rng.choice(AWKWARD).unwrap().to_vec(),
                10 => input[place.clone()].repeat(1 << rng.u8(1..8)),
                _ => vec![rng.u8(..)],
            };
            input.splice(place, put);
            input.truncate(LONGEST_INPUT);
        }
        if rng.u8(..20) == 0 {
            input.truncate(rng.usize(..=input.len()));
        }
        input
    }
}

/// The run of `belonging` bytes around a random one, or that byte alone.
fn run(bytes: &[u8], rng: &mut Rng, belongs: fn(&u8) -> bool) -> Range<usize> {
    let at = rng.usize(..=bytes.len());
    let after = bytes[at..].iter().take_while(|byte| belongs(byte)).count();
    if after == 0 {
        return at..bytes.len().min(at + 1);
    }
    at - bytes[..at].iter().rev().take_while(|byte| belongs(byte)).count()..at + after
}

fn word(bytes: &[u8], rng: &mut Rng) -> Range<usize> {
    run(bytes, rng, |byte| byte.is_ascii_alphanumeric() || *byte == b'_')
}

fn line(bytes: &[u8], rng: &mut Rng) -> Range<usize> {
    let text = run(bytes, rng, |byte| *byte != b'\n');
    text.start..bytes.len().min(text.end + 1)
}

fn stretch(bytes: &[u8], rng: &mut Rng) -> Range<usize> {
    let start = rng.usize(..=bytes.len());
    start..bytes.len().min(start + rng.usize(..40))
}
