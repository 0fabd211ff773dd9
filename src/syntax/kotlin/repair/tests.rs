//! Code that needs a repair is lowered as the compiler reads it.

use crate::source::{Language, RelativePath, SourceFile};
use crate::syntax::{Code, Fingerprint, Kind, Tree, Visibility, parse};

fn parsed(text: &str) -> (SourceFile, Tree) {
    let source = SourceFile::new(RelativePath::new("A.kt"), Language::Kotlin, text.into());
    let tree = parse(&source);
    assert_eq!(tree.damage, [], "in {text}");
    (source, tree)
}

/// It holds the tokens and the shape of the tree, and nothing of the layout.
fn fingerprint(text: &str) -> Fingerprint {
    let (source, tree) = &parsed(text);
    Code { source, tree }.fingerprint(tree.root())
}

/// The text of each node of a kind, inner ones first.
fn texts(text: &str, is_wanted: fn(&Kind) -> bool) -> Vec<String> {
    let (source, tree) = parsed(text);
    let nodes = tree.nodes().filter(|&node| is_wanted(tree.kind(node)));
    nodes.map(|node| source.text(tree.span(node)).into_owned()).collect()
}

fn calls(text: &str) -> Vec<String> {
    texts(text, |kind| matches!(kind, Kind::Call(_)))
}

#[test]
fn a_line_break_that_means_nothing_changes_nothing() {
    for marked in [
        "val a = all.map { fix¶-> fix.time¶}",
        "fun f() { for (a in b)¶for (c in a)¶g(c) }",
        "fun <T> f(a: T): T¶where¶T : A,¶T : B¶=¶g(a)",
        "class A<T>¶@Inject¶internal actual constructor(a: T)¶:¶B(a),¶C by¶d¶where T : E¶{¶}",
        "class A { override¶suspend¶fun f() {}¶val b: Int¶by¶lazy { 1 }¶}",
        "class A {¶var a: Int¶get() { return 1 }¶set(value,) { g() }¶}",
        "class A {¶fun f() {}¶init { g() }¶private class B {}¶companion object {}¶}",
        "fun f() = when (a) { 1¶-> if (b) c()¶else d()¶else if e¶-> g¶else¶-> h }",
        "fun f(a: @Composable (b: Int,¶c: Int)¶-> Unit, d:¶suspend¶A.() -> Unit) {}",
        "@Ann¶context(¶a: A,¶)¶private fun f() = a",
        "class A { val a: B¶field¶=¶g()¶}",
    ] {
        let plain = fingerprint(&marked.replace('¶', " "));
        assert_eq!(fingerprint(&marked.replace('¶', "\n")), plain, "{marked}");
        for (at, mark) in marked.match_indices('¶') {
            let broken = format!("{}\n{}", &marked[..at], &marked[at + mark.len()..]);
            assert_eq!(fingerprint(&broken.replace('¶', " ")), plain, "{broken}");
        }
    }
}

#[test]
fn a_line_that_starts_with_a_bracket_or_a_reference_is_a_statement_of_its_own() {
    let firsts = ["g()", "val a = b", "for (a in b) { g() }", "fun local() {}"];
    let seconds = ["(c).d()", "(c as D).e()", "::local", "(val c, val d) = e", "[val c] = d"];
    for first in firsts {
        for second in seconds {
            let text = format!("fun f() {{\n{first}\n{second}\n}}");
            let (source, tree) = parsed(&text);
            let body = tree.nodes().rfind(|&node| matches!(tree.kind(node), Kind::Block { .. }));
            let statements = tree.children(body.unwrap()).into_iter();
            let found = statements.map(|node| source.text(tree.span(node)).trim().to_owned());
            assert_eq!(Vec::from_iter(found), [first, second]);
        }
    }
}

#[test]
fn a_lambda_on_the_next_line_belongs_to_a_call_and_not_to_a_name() {
    assert_eq!(calls("fun f() {\na = b\n{ c }\nd()\n{ e }\n}"), ["d()\n{ e }"]);
}

#[test]
fn soft_keywords_are_names_among_statements() {
    let statements = ["get(1) { a }", "set(b) { c }", "context(d, e) { f }", "context(g)"];
    let text = format!("fun f() {{\n{}\nval h: Int\nfield = where\n}}", statements.join("\n"));
    assert_eq!(calls(&text), statements);
    assert_eq!(texts(&text, |kind| matches!(kind, Kind::Assign { .. })), ["field = where"]);
}

#[test]
fn many_modifiers_are_no_infix_call() {
    let function = "public actual inline fun f() { g() }";
    assert_eq!(texts(function, |kind| matches!(kind, Kind::Function(_))), [function]);
    let (source, tree) = &parsed("internal enum class A { B }\nactual private enum class C { D }");
    let code = Code { source, tree };
    let classes = code.members(tree.root()).into_iter();
    let visibilities = Vec::from_iter(classes.map(|class| code.modifiers(class).visibility));
    assert_eq!(visibilities, [Visibility::Internal, Visibility::Private]);
}

#[test]
fn a_qualified_type_after_is_or_as_is_read_whole() {
    let is_test = |kind: &Kind| matches!(kind, Kind::TypeTest { .. } | Kind::Cast { .. });
    assert_eq!(texts("val A.b: Boolean\n    get() = c is D.E\n", is_test), ["c is D.E"]);
    assert_eq!(texts("fun f() {\nval a = b as c.D<E>\ng()\n}", is_test), ["b as c.D<E>"]);
}

#[test]
fn a_declaration_s_span_holds_its_context() {
    let functions = ["context(a: A) fun f() {}", "private context(A, B<C>)\nsuspend fun g() {}"];
    let text = format!("val x = 1\n{}", functions.join("\n"));
    assert_eq!(texts(&text, |kind| matches!(kind, Kind::Function(_))), functions);
    let is_lambda = |kind: &Kind| matches!(kind, Kind::Lambda(_));
    assert_eq!(texts("val f = context(a: A) fun(b) = a", is_lambda), ["context(a: A) fun(b) = a"]);
}

#[test]
fn a_string_s_span_holds_its_dollars_and_only_real_interpolations_are_code() {
    let string = r#"$$"${a()} $${b()} $$${c()}""#;
    let text = format!("val s = {string}");
    assert_eq!(texts(&text, |kind| matches!(kind, Kind::Template)), [string]);
    assert_eq!(calls(&text), ["b()", "c()"]);
    assert_eq!(calls(r#"val s = """\${a()}\$""" + "\${b()}" + c()"#), ["a()", "c()"]);
    assert_eq!(calls("val s = \"\0${a()}\""), ["a()"]);
}

#[test]
fn a_change_in_what_a_repair_hides_is_a_change() {
    for text in [
        "context(a: #) fun f() {}",
        "context(#) class C",
        "fun f(a: context(#) () -> Unit) {}",
        "fun f(a: suspend context(#) C.(D) -> Unit) {}",
        "class C { val a: #\nfield: D = g() }",
        "class C { val a: D\nfield: #\ninit { a = g() } }",
        "val a = b is C.#",
        "val a = #?::b",
        "annotation class C(val a: Array<#> = [])",
        "class C {; fun f() { try {} catch (e: #,) {};; }; }",
    ] {
        assert_ne!(fingerprint(&text.replace('#', "A")), fingerprint(&text.replace('#', "B")));
    }
}
