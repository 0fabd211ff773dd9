//! The values of literals, which the two languages spell nearly alike.

use super::{Kind, Literal};
use crate::api::Constant;
use crate::source::Language;
use crate::types::Primitive;

fn literal(primitive: Option<Primitive>, value: Option<Constant>) -> Kind {
    Kind::Literal(Box::new(Literal { primitive, value }))
}

pub(super) fn boolean(text: &str) -> Kind {
    literal(Some(Primitive::Boolean), Some(Constant::Boolean(text == "true")))
}

pub(super) fn character() -> Kind {
    literal(Some(Primitive::Char), None)
}

pub(super) fn string(text: &str) -> Kind {
    let content = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let plain = content.filter(|content| !content.contains(['\\', '"']));
    literal(None, plain.map(|content| Constant::Text(content.into())))
}

pub(super) fn integer(text: &str, language: Language) -> Kind {
    let text = text.replace('_', "").to_ascii_lowercase();
    let digits = text.trim_end_matches('l');
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x", rest)) => (rest, 16),
        Some(("0b", rest)) => (rest, 2),
        Some(_) if digits.starts_with('0') => (digits, 8),
        _ => (digits, 10),
    };
    let value = i64::from_str_radix(digits, radix).ok();
    let fits_int = value.is_some_and(|value| i32::try_from(value).is_ok());
    if text.ends_with('l') || (language == Language::Kotlin && !fits_int) {
        return literal(Some(Primitive::Long), value.map(Constant::Integer));
    }
    // Java's 0xFFFFFFFF is -1.
    literal(Some(Primitive::Int), value.map(|value| Constant::Integer(i64::from(value as i32))))
}

pub(super) fn real(text: &str) -> Kind {
    let primitive = if text.ends_with(['f', 'F']) { Primitive::Float } else { Primitive::Double };
    let value = text.replace('_', "").trim_end_matches(['f', 'F', 'd', 'D']).parse().ok();
    literal(Some(primitive), value.map(Constant::Real))
}
