//! Weighted tables of values: the usual ones first, then the awkward ones.

/// Rows of values, each row with its weight.
pub type Table = &'static [(usize, &'static [&'static str])];

pub const INPUT_TYPES: Table = &[
    (5, &["text", "search", "tel", "url", "email", "password"]),
    (5, &["number", "number", "range"]),
    (3, &["checkbox", "radio"]),
    (3, &["date", "time", "datetime-local", "month", "week", "color"]),
    (3, &["hidden", "hidden", "file", "submit", "image", "reset", "button"]),
    (1, &["", "NUMBER", "Radio", " number", "datetime", "chec\u{212a}box", "unknown"]),
];

pub const TOOL_NAMES: Table = &[
    (24, &["t", "u", "v", "find-flights", "A_b.9"]),
    (1, &["", " t", "a b", "é", "a/b", "T", "0", "__proto__", "-"]),
];

pub const NAMES: Table = &[
    (20, &["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "m"]),
    (
        1,
        &[
            "",
            " ",
            " a",
            "a ",
            "A",
            "\ta\n",
            "\u{a0}a",
            "\u{3000}a",
            "\u{2003}b",
            "\u{b}c",
            "\u{feff}a",
            "\u{2029}a",
        ],
    ),
    (1, &["x[]", "a.b", "a/b~", "1", "0", "名前", "שם", "😀", "a b", "_charset_"]),
    (
        1,
        &[
            "__proto__",
            "constructor",
            "toString",
            "required",
            "type",
            "elements",
            "submit",
            "action",
            "reset",
            "id",
            "getAttribute",
        ],
    ),
];

pub const IDS: Table = &[(12, &["p", "q", "r", "s"]), (1, &["", "P", " p", "é", "1"])];

pub const TEXTS: Table = &[
    (10, &["x", "y", "Size", "Two words", "on", "1", "2", "true"]),
    (3, &["", " ", " x ", "x  y", "\n x\n", "\tx", "x\ny", "x\r\ny", "\u{c}x", "\u{b}x"]),
    (
        2,
        &[
            "\u{a0}x\u{a0}",
            "\u{3000}x",
            "x\u{2003}",
            "\u{200b}x",
            "\u{feff}x",
            "x\u{2028}",
            "x\u{2029}",
            "\u{85}x",
            "\u{1680}x",
            "\u{202f}x",
        ],
    ),
    (2, &["é", "e\u{301}", "日本語", "مرحبا", "\u{202e}x", "😀", "ß", "İ"]),
    (1, &["<b>", "a&b", "\"", "'", "\\", "; ", "&amp;", "\u{1}", "\u{7f}", "null"]),
];

pub const NUMBERS: Table = &[
    (8, &["1", "0", "2", "3", "5", "10", "100", "-1", "-5", "250"]),
    (5, &["0.1", "0.3", "0.5", "0.25", "0.01", "1.5", "-0.5", "0.7", "1.1", "19.99", "1.0", "0.10"]),
    (2, &["1e2", "1E2", "1e+2", "1e-2", "2.5e1", "1.e1", ".5", "-.5", "-0", "007", "0e0"]),
    (
        2,
        &[
            "", " 1", "1 ", "+1", "5.", "1,5", "0x10", "1e", "-", ".", "NaN", "Infinity", "1_0", "１", "1px",
            "--1",
        ],
    ),
    (
        1,
        &[
            "1e21",
            "1e-7",
            "1e308",
            "1e400",
            "1e-400",
            "-1e308",
            "9007199254740993",
            "2147483648",
            "1e18",
            "123456789012345678901",
        ],
    ),
    (
        1,
        &[
            "0.30000000000000004",
            "0.1234567890123456789",
            "0.000001",
            "1e-20",
            "0.333333333333333333",
            "12345.67",
        ],
    ),
];

/// Besides the numbers.
pub const STEPS: Table =
    &[(1, &["any", "any", "ANY", " any", "60", "59", "61", "0.9995", "0.001", "59.9996", "900", "7"])];

pub const TEMPORALS: Table = &[
    (
        6,
        &[
            "2027-01-15",
            "2027-03-01",
            "2028-02-29",
            "10:30",
            "09:00",
            "23:59:30",
            "2027-01-15T10:30",
            "2027-03",
            "2027-W02",
        ],
    ),
    (
        2,
        &[
            "00:00",
            "10:30:00",
            "10:30:15.5",
            "2027-01-15 10:30:00",
            "2027-01-15T10:30:15.250",
            "2026-W53",
            "0001-01-01",
            "12027-01",
        ],
    ),
    (
        2,
        &[
            "2027-02-29",
            "2027-13",
            "2027-W53",
            "24:00",
            "9:00",
            "10:30:60",
            "2027-1-5",
            "2027-01-15T10:30Z",
            "0000-01-01",
            "275760-09-14",
        ],
    ),
];

pub const ADDRESSES: Table = &[
    (3, &["a@b.c", "a@b", " a@b.c ", "a@b.c, d@e.f", "a@", "a@-b", "a b@c", "a@b.c,", "é@b.c"]),
    (2, &["https://example.test/a", " http://x ", "x:", "example.test", "http://", "//x"]),
    (2, &["#ff0000", "#F00", "red", "#12345", "ff0000", "rgb(1, 2, 3)", "#ff000080"]),
];

pub const PATTERNS: Table = &[
    (
        3,
        &[
            "[a-z]+",
            r"\d{3}",
            "x|y",
            "",
            ".*",
            "^x$",
            r"\p{L}+",
            r"(?=.*\d)(?=.*[!@#$%]).{4,}",
            r"[\w\-]+",
            r"\S+( \S+)*",
        ],
    ),
    (
        1,
        &[
            "(",
            "[",
            r"[\w-]+",
            "[a-z-]",
            "[(]",
            r"\-",
            "a{2,1}",
            "a)(b",
            r"\1",
            "[a&&b]",
            r"[\p{L}--[a-z]]",
            "(?i:X)",
            "[^]",
        ],
    ),
];

/// Joined at random, to make patterns that nobody thought of.
pub const PATTERN_PIECES: Table = &[
    (4, &["x", "a", "1", ".", r"\d", r"\w", r"\s", r"\W", "é", "😀", " ", "[a-z]", "[^x]"]),
    (
        4,
        &[
            "[", "]", "(", ")", "[^", "(?:", "(?=", "(?<!", "(?<n>", "|", "*", "+", "?", "{2}", "{1,}", "^",
            "$",
        ],
    ),
    (
        2,
        &[
            "-", "--", "&", "&&", "!", "!!", "@", "#", "/", "{", "}", "_", ",", r"\.", r"\-", r"\/", r"\@",
            r"\_",
        ],
    ),
    (
        1,
        &[
            r"\b",
            r"\1",
            r"\k<n>",
            r"\p{L}",
            r"\P{Lu}",
            r"\p{Foo}",
            r"\q{ab}",
            r"\u{1F600}",
            r"\u00e9",
            r"\x41",
            r"\cA",
            r"\0",
            "\\",
        ],
    ),
];

/// Elements that hold other markup, some of which change how it is parsed.
pub const WRAPPERS: Table = &[
    (6, &["div", "p", "span", "section", "li", "x-field"]),
    (3, &["b", "a", "i", "nobr", "font"]),
    (3, &["table", "tr", "td", "tbody", "caption", "colgroup"]),
    (
        2,
        &[
            "details", "dialog", "datalist", "legend", "button", "object", "output", "meter", "progress",
            "slot",
        ],
    ),
    (
        1,
        &[
            "template",
            "noscript",
            "svg",
            "math",
            "foreignObject",
            "mi",
            "select",
            "option",
            "optgroup",
            "style",
            "script",
            "xmp",
        ],
    ),
];

/// Markup that stands alone, and mostly should not.
pub const STRAYS: Table = &[
    (
        3,
        &[
            "</form>",
            "</div>",
            "</p>",
            "</b>",
            "</a>",
            "</table>",
            "</label>",
            "</fieldset>",
            "</select>",
            "</template>",
            "</body>",
        ],
    ),
    (
        2,
        &[
            "<br>",
            "<hr>",
            "<!-- c -->",
            "<img alt=x>",
            "&nbsp;",
            "&#0;",
            "\0",
            "<![CDATA[x]]>",
            "<table><tr><td>",
            "<p>",
            "<b>",
        ],
    ),
];

/// Attributes that take no value.
pub const FLAGS: Table = &[
    (6, &["required"]),
    (4, &["disabled", "readonly"]),
    (3, &["checked", "multiple", "formnovalidate"]),
    (1, &["hidden", "inert"]),
];

/// Attributes whose value is any text.
pub const PROSE: Table = &[
    (6, &["toolparamdescription"]),
    (2, &["aria-description"]),
    (1, &["aria-label", "title", "placeholder", "toolparamtitle", "dirname"]),
];
