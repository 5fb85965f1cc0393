"""Televisions from 2020 run Chromium 68, so their page may use nothing that is newer.

The lists say what is allowed. Add to one only what Chromium 68 is known to have.
"""

import re

import pytest
import tinycss2
import tree_sitter_javascript
from playwright.sync_api import expect
from tree_sitter import Language, Parser

from bstprep.screen.pages import STATIC
from tests.screen.patience import new_page

SYNTAX = """
arguments array array_pattern arrow_function assignment_expression assignment_pattern
augmented_assignment_expression await_expression binary_expression break_statement call_expression
catch_clause comment continue_statement else_clause export_statement expression_statement false
finally_clause for_in_statement for_statement formal_parameters function_declaration
function_expression identifier if_statement import_clause import_specifier import_statement
lexical_declaration member_expression named_imports new_expression null number object
object_assignment_pattern object_pattern pair pair_pattern parenthesized_expression program
property_identifier regex regex_pattern rest_pattern return_statement shorthand_property_identifier
shorthand_property_identifier_pattern spread_element statement_block string string_fragment
subscript_expression template_string template_substitution ternary_expression true try_statement
unary_expression undefined variable_declaration variable_declarator while_statement
"""
BUILT_INS = """
AbortController Boolean Map Set URLSearchParams WebSocket abort add addEventListener append
appendChild call catch ceil charAt clear clearTimeout close concat cos createElement createElementNS
entries fetch filter find floor forEach from get getElementById has hasAttribute includes isArray
join json keys lastIndexOf load map max min now parse parseFloat push querySelector querySelectorAll
reduce reload remove replace reverse set setAttribute setProperty setTimeout shift sin slice some
sqrt startsWith test text then toFixed toUpperCase toggle
"""
# Newer, but used only where the browser has it. test_television.py takes the wake lock away.
ASKED_FOR_FIRST = {"awake.js": {"request"}}
PROPERTIES = """
align-content align-items align-self animation background border border-color border-radius
border-width bottom box-shadow box-sizing clear color content display fill filter flex flex-basis
flex-direction flex-wrap float font font-display font-family font-size font-style font-weight
grid-area grid-auto-rows grid-gap grid-template-columns grid-template-rows height justify-content
left letter-spacing line-height margin max-height max-width min-height min-width opacity overflow
padding pointer-events position right shape-rendering src stroke stroke-dasharray stroke-linecap
stroke-linejoin stroke-width text-align text-decoration text-transform top transform transition
user-select vertical-align visibility -webkit-user-select white-space width word-break z-index
"""
CSS_FUNCTIONS = """
brightness calc drop-shadow linear-gradient minmax not radial-gradient repeat rotate scale
translateX url var
"""
# Newer values of old properties, newer units and selectors, and newer kinds of rule.
NEWER_CSS = re.compile(
    r"\banywhere\b|overflow\S*: clip|text-decoration: \S+ \S|\d[dsl]v[wh]|\dcq|\dlh|"
    r":focus-visible|:not\([^)]*[ ,]|@(container|layer|property|scope)|@media[^{]*[<>]"
)


def loaded_by(page):
    """Each script and style that a page names, and all that those import."""
    text = (STATIC / page).read_text(encoding="utf-8")
    paths = [STATIC / name for name in re.findall(r'"/static/(\S+\.(?:js|css))"', text)]
    for path in paths:
        imported = re.findall(r'from "\./(\S+)"', path.read_text(encoding="utf-8"))
        paths += {path.with_name(name) for name in imported} - set(paths)
    return paths


def nodes_in(node):
    yield node
    for child in node.children:
        yield from nodes_in(child)


def names_declared_by(node):
    fields = map(node.child_by_field_name, ("name", "parameters", "parameter", "key"))
    return [name.text.decode() for field in fields if field for name in nodes_in(field)]


def newer_in_script(text):
    tree = Parser(Language(tree_sitter_javascript.language())).parse(text.encode())
    nodes = list(nodes_in(tree.root_node))
    declared = {name for node in nodes for name in names_declared_by(node)}
    used = set()
    for node in nodes:
        if node.type in ("call_expression", "new_expression"):
            called = node.child_by_field_name("function") or node.child_by_field_name("constructor")
            if called.type == "member_expression":
                used.add(called.child_by_field_name("property").text.decode())
            elif called.type == "identifier":
                used.add(called.text.decode())
    syntax = {node.type for node in nodes if node.is_named}
    syntax |= {node.type for node in nodes if node.type in ("??", "??=", "||=", "&&=")}
    return (syntax - set(SYNTAX.split())) | (used - declared - set(BUILT_INS.split()))


def parts_of(rules):
    for rule in rules:
        yield rule
        if rule.type in ("at-rule", "qualified-rule") and rule.content:
            yield from parts_of(tinycss2.parse_blocks_contents(rule.content))


def newer_in_style(text):
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    parts = parts_of(tinycss2.parse_stylesheet(text))
    names = {part.name for part in parts if part.type == "declaration"}
    # Every side of a box is as old as the others.
    plain = {re.sub(r"-(top|right|bottom|left)\b", "", name) for name in names if name[:2] != "--"}
    functions = set(re.findall(r"([a-zA-Z-]+)\(", text))
    newer = {found[0] for found in NEWER_CSS.finditer(text)}
    return (plain - set(PROPERTIES.split())) | (functions - set(CSS_FUNCTIONS.split())) | newer


def test_the_television_uses_nothing_newer_than_chromium_68():
    checks = {".js": newer_in_script, ".css": newer_in_style}
    found = {
        path.name: checks[path.suffix](path.read_text(encoding="utf-8"))
        for path in loaded_by("table.html")
    }
    assert {"dom.js", "gaslight.css"} <= found.keys()
    assert {name: newer for name, newer in found.items() if newer} == ASKED_FOR_FIRST


@pytest.mark.parametrize(
    "script",
    [
        *("a?.b", "a ?? b", "a ||= b", "a.replaceChildren()", "a.flat()", "a.at(-1)"),
        *("Object.fromEntries(a)", "structuredClone(a)", "class A { b = 1 }"),
    ],
)
def test_newer_scripts_are_noticed(script):
    assert newer_in_script(script)


@pytest.mark.parametrize(
    "style",
    [
        *("a { gap: 1em }", "a { inset: 0 }", "a { width: min(1em, 2px) }", ":is(a) { top: 0 }"),
        *("a { aspect-ratio: 1 }", "a { height: 100dvh }", "@media print { a { gap: 0 } }"),
    ],
)
def test_newer_styles_are_noticed(style):
    assert newer_in_style(style)


@pytest.mark.parametrize("who", ["Watch", "Ash"])
def test_a_browser_that_cannot_read_the_scripts_says_so(brawl, start_screen, browser, who):
    with new_page(browser) as page:
        page.route(
            "**/dom.js", lambda route: route.fulfill(content_type="text/javascript", body="?!")
        )
        page.goto(start_screen().link(who))
        expect(page.get_by_role("alert")).to_contain_text("this browser is too old")


def test_a_browser_that_cannot_draw_the_page_says_so(brawl, start_screen, browser):
    with new_page(browser) as page:
        page.add_init_script("delete Element.prototype.append")
        page.goto(start_screen().link())
        expect(page.locator("#offline")).to_contain_text("could not draw")
