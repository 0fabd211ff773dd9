//! The text format of signature files: a line a class, then an indented line a member. See docs/packs.md.

mod packages;
mod parse;
mod print;

pub use self::packages::Packages;
pub use self::parse::parse;
pub use self::print::print;
use super::model::ClassForm;

const HEADER: &str = "hazmut-signatures ";
const JAVA_VERSION: &str = "1";
/// A file gets this version only if it has Kotlin's declarations.
const KOTLIN_VERSION: &str = "2";

/// The words that start a class, with its form and whether it is an interface.
const FORMS: [(&str, ClassForm, bool); 8] = [
    ("class", ClassForm::Java, false),
    ("interface", ClassForm::Java, true),
    ("kotlin class", ClassForm::Kotlin, false),
    ("kotlin interface", ClassForm::Kotlin, true),
    ("value class", ClassForm::Value, false),
    ("object", ClassForm::Object, false),
    ("companion", ClassForm::Companion, false),
    ("file", ClassForm::Facade, false),
];

#[cfg(test)]
mod tests {
    use super::*;

    const RADIO: &str = r#"hazmut-signatures 1
# A radio.
# Packages: com.acme
# Uses: java.io java.lang java.util

class com.acme.Radio<T> : com.acme.Base<T>, java.io.Closeable @21
  static java.lang.String ACTION @23 = "a \"b\" @4"
  static float GAIN = 0.5
  int[][] levels
  <init>(int channel)
  protected abstract <R> java.util.Map<T,R[]> tune(java.lang.Class<?>, R... rest) throws java.io.IOException @26
"#;

    const DIAL: &str = r#"hazmut-signatures 2
# A radio.
# Packages: com.acme
# Extends: com.acme.flows
# Uses: java.lang kotlin

kotlin interface com.acme.Dial<T>
  abstract var T? station
  abstract val boolean isOn
  suspend null seek(int... bands, kotlin.ExtensionFunction<T,void> onFound = _)

file com.acme.flows.DialsKt
  typealias Dials<T> = com.acme.Dial<T>[]
  val int size(this com.acme.Dial<?>)
  <T, C; this : java.lang.Iterable<T>> C tuned(this C, T to)
"#;

    #[test]
    fn kotlin_s_declarations_print_as_they_were_read() {
        let classes = parse("f", DIAL).unwrap();
        let names = classes[0].methods.iter().map(|method| method.name.as_str());
        assert_eq!(Vec::from_iter(names), ["getStation", "setStation", "isOn", "seek"]);
        assert_eq!(print("A radio.", &classes), DIAL);
    }

    #[test]
    fn a_file_prints_as_it_was_read() {
        assert_eq!(print("A radio.", &parse("f", RADIO).unwrap()), RADIO);
    }

    #[test]
    fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
        let saved = format!("\u{feff}{}", RADIO.replace('\n', " \r\n"));
        assert_eq!(print("A radio.", &parse("f", &saved).unwrap()), RADIO);
    }

    #[test]
    fn a_bad_line_is_named() {
        let deep = format!("{} x", "a.B<".repeat(10_000));
        for (line, cause) in [
            ("String name()", "write a class with its package"),
            ("int X = one", "`one` is no value of type int"),
            ("void f(int", "expected a name"),
            ("void f() @new", "`new` is no API level"),
            (&deep, "nested too deeply"),
        ] {
            let error = parse("f", &format!("{HEADER}1\nclass a.B\n{line}")).unwrap_err();
            let message = format!("{error:#}");
            assert!(message.starts_with("f:3: ") && message.contains(cause), "{message}");
        }
    }
}
