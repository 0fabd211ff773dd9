//! Writes a signature file.

use std::fmt::{self, Write};

use super::{FORMS, HEADER, JAVA_VERSION, KOTLIN_VERSION, Packages};
use crate::api::model::{ApiLevel, CONSTRUCTOR, Class, ClassForm, Constant, Method, Parameter};
use crate::types::Type;

/// A whole signature file, which `parse` reads back.
pub fn print(comment: &str, classes: &[Class]) -> String {
    let is_java = classes.iter().all(|class| class.form == ClassForm::Java);
    let mut text = format!(
        "{HEADER}{}\n# {}\n{}",
        if is_java { JAVA_VERSION } else { KOTLIN_VERSION },
        comment.replace(['\r', '\n'], " "),
        Packages::of(classes),
    );
    for class in classes {
        print_class(&mut text, class).expect("writing to a string cannot fail");
    }
    text
}

fn print_class(out: &mut String, class: &Class) -> fmt::Result {
    let head = FORMS
        .iter()
        .find(|(_, form, is_interface)| (*form, *is_interface) == (class.form, class.is_interface));
    writeln!(
        out,
        "\n{} {}{}{}{}",
        head.ok_or(fmt::Error)?.0,
        class.name,
        joined("<", &class.type_parameters, ">"),
        joined(" : ", &class.supertypes, ""),
        level(class.since, 1),
    )?;
    for alias in &class.aliases {
        let variables = joined("<", &alias.type_parameters, ">");
        writeln!(out, "  typealias {}{variables} = {}", alias.name, alias.ty)?;
    }
    for field in &class.fields {
        let since = level(field.since, class.since);
        write!(out, "  {}{} {}{since}", static_word(class, field.is_static), field.ty, field.name)?;
        match &field.value {
            None => writeln!(out),
            Some(Constant::Boolean(value)) => writeln!(out, " = {value}"),
            Some(Constant::Integer(value)) => writeln!(out, " = {value}"),
            Some(Constant::Real(value)) => writeln!(out, " = {value:?}"),
            Some(Constant::Text(value)) => writeln!(out, " = {}", serde_json::json!(value)),
        }?;
    }
    for method in class.methods.iter().filter(|method| !is_setter(method)) {
        print_method(out, class, method)?;
    }
    Ok(())
}

fn print_method(out: &mut String, class: &Class, method: &Method) -> fmt::Result {
    let has_setter = || {
        let mut setters = class.methods.iter().filter(|other| is_setter(other));
        setters
            .any(|setter| setter.property == method.property && setter.receiver == method.receiver)
    };
    let bound = method.receiver_bound.as_ref().map(|bound| format!("; this : {bound}"));
    write!(
        out,
        "  {}{}{}{}{}{}",
        word(!method.is_public, "protected "),
        static_word(class, method.is_static),
        word(method.is_abstract, "abstract "),
        word(method.is_suspend, "suspend "),
        method.property.as_ref().map_or("", |_| if has_setter() { "var " } else { "val " }),
        joined("<", &method.type_parameters, &format!("{}> ", bound.unwrap_or_default())),
    )?;
    if method.name != CONSTRUCTOR {
        write!(out, "{}{} ", method.returns, word(method.is_nullable, "?"))?;
    }
    let receiver = method.receiver.iter().map(|receiver| format!("this {receiver}"));
    let parameters: Vec<_> = receiver.chain(method.parameters.iter().map(printed)).collect();
    match &method.property {
        Some(property) => write!(out, "{property}{}", joined("(", &parameters, ")")),
        None => write!(out, "{}({})", method.name, parameters.join(", ")),
    }?;
    writeln!(out, "{}{}", joined(" throws ", &method.throws, ""), level(method.since, class.since))
}

fn is_setter(method: &Method) -> bool {
    method.property.is_some() && !method.parameters.is_empty()
}

fn printed(parameter: &Parameter) -> String {
    let ty = match &parameter.ty {
        Type::Array(element) if parameter.is_vararg => format!("{element}..."),
        ty => ty.to_string(),
    };
    match &parameter.name {
        Some(name) => format!("{ty} {name}{}", word(parameter.has_default, " = _")),
        None => ty,
    }
}

fn level(since: ApiLevel, default: ApiLevel) -> String {
    if since == default { String::new() } else { format!(" @{since}") }
}

fn word(is_present: bool, word: &'static str) -> &'static str {
    if is_present { word } else { "" }
}

/// All that a facade holds is static.
fn static_word(class: &Class, is_static: bool) -> &'static str {
    word(is_static && class.form != ClassForm::Facade, "static ")
}

/// Nothing at all for an empty list.
fn joined(before: &str, items: &[impl ToString], after: &str) -> String {
    if items.is_empty() {
        return String::new();
    }
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    format!("{before}{}{after}", items.join(", "))
}
