"""Random read-only queries, each of which has one right answer up to the order of its rows."""

import random
import re
from itertools import count

SYNSETS = ["dog.n.01", "cat.n.01", "wolf.n.01", "pet.n.01", "run.v.01", "good.a.01", "tail.n.01"]
WORDS = ["dog", "run", "good", "cat", "nan", "007", "absent"]
TYPES = ["HYPERNYM"] * 5 + ["HYPERNYM|INSTANCE_HYPERNYM", "HYPERNYM|PART_MERONYM", "PART_MERONYM"]
TYPES += ["IN_SYNSET", "IN_SYNSET|HAS_SENSE", "SIMILAR_TO|ATTRIBUTE", "IN_SYNSET|ANTONYM", "ABSENT"]
LABELS = [":!Word", ":%", ":(Synset|Sense)&!Word", ":!(Sense|Word)", " IS Synset", ":Word&Sense"]
PARAMETERS = {"n": 2, "x": -1.5, "word": "dog", "ids": SYNSETS[:3], "map": {"a": 1}, "none": None}

JOINS = [
    (":Inflection", ":Word", "{b}.id = {a}.form"),
    (":Inflection", ":Word", "{b}.id IN {a}.bases + {a}.bases"),
    (":Synset {pos: 'v'}", ":Sense", "{b}.lemma IN {a}.lemmas"),
    (":Sense", "", "toLower({a}.lemma) = {b}.id"),
    (":Sense", ":Word", "toUpper({a}.lemma) = toUpper({b}.id)"),
    (":Synset", ":Synset {pos: 'v'}", "{a}.depth + 1 = {b}.depth * 2"),
    (":Sense", ":Sense", "{a}.lemma = {b}.lemma"),
    (":Synset", ":Synset", "{a}.id = {b}.id"),
    (":Synset {depth: 5}", ":Sense", "{a}.depth - 2 = {b}.count"),
]

LEAVES = {
    "int": "0 1 2 3 -1 7 $n $map.a {node}.depth {node}.depth {node}.count {node}.number",
    "float": "0.0 1.0 2.5 -2.5 1.005 $x {node}.ic {node}.ic",
    "text": "'' 'a' 'dog' 'n' '12' '1.5' 'É😀' '[1]' 'it\\'s' $word {node}.id {node}.id {node}.pos "
    "{node}.lemma {node}.definition {node}.name {node}.type {node}.title {node}['label']",
    "bool": "true false {node}:Synset {node}:Sense {node}.depth>3 {node}.pos='n' {node}={node}",
    "ints": "[] [1,2,3] [2,null,2] range(0,3)",
    "texts": "$ids ['a','dog'] {node}.lemmas {node}.examples labels({node})",
}
FORMS = {
    "int": "({int} + {int});({int} - {int});{int} * {int};({int} / 2);({int} % 3);-({int});"
    "abs({int});size({text});size({ints});size({texts});sign({float});toInteger({text});"
    "toInteger({int} * 1.5);{ints}[{int}];head({ints});last({ints});size(keys({node}));"
    "COUNT {{ {hop} }};size([{hop} | 1]);coalesce({int}, {int});nullIf({int}, {int});"
    "reduce(t = 0, i IN {ints} | t + i);CASE WHEN {bool} THEN {int} ELSE {int} END;"
    "CASE {text} WHEN 'n' THEN 1 WHEN 'dog', 'v' THEN {int} END;({{a: {int}, b: 'b'}}).a;"
    "[{int}, {text}][0];char_length({text});toIntegerOrNull({any});"
    "CASE {int} WHEN IS NULL THEN 0 WHEN < 2, > 6 THEN 1 WHEN = {int} THEN 2 END;"
    "COUNT {{ MATCH ({node})-[:HYPERNYM]-{{1,2}}(z) RETURN DISTINCT z }};"
    "COUNT {{ MATCH ({node})-->(z) RETURN z UNION MATCH ({node})<--(z) RETURN z }};"
    "COUNT {{ MATCH (z:Sense) WHERE z.lemma = {text} }}",
    "float": "({float} + {int});({int} - {float});{float} * {float};({float} / {int});"
    "({int} / {float});({float} % {float});({int} ^ 2);log({int});log10({float});sqrt({float});"
    "toFloat({int});toFloat({text});round({float});round({float}, 2);floor({float});ceil({float});"
    "abs({float});coalesce({float}, {float});toFloatOrNull({any});haversin({int});"
    "round({float}, 2, 'HALF_EVEN');round({float}, 0, 'HALF_DOWN');round({float}, 1, 'UP')",
    "text": "({text} + {text});({text} + {int});({text} || {text});toUpper({text});trim({text});"
    "toLower({text});left({text}, 2);right({text}, 3);substring({text}, 1, 2);reverse({text});"
    "replace({text}, 'o', {text});toString({int});toString({bool});toString({int} / 4.0);"
    "{texts}[{int}];head({texts});coalesce({text}, {text});properties({node}).pos;"
    "CASE WHEN {bool} THEN {text} END;reduce(t = '', i IN {texts} | t + i);upper({text});"
    "btrim({text}, 'do1');ltrim({text}, {text});trim(TRAILING '1' FROM {text});valueType({any});"
    "toStringOrNull({any})",
    "bool": "({bool} AND {bool});({bool} OR {bool});({bool} XOR {bool});(NOT {bool});"
    "({int} < {int});({int} = {int});({int} <= {float});({text} >= {text});({any} = {any});"
    "({any} <> {any});({any} < {any});(0 < {int} <= 5);({any} IS NULL);({any} IS NOT NULL);"
    "({int} IN {ints});({text} IN {texts});({text} STARTS WITH {text});({text} CONTAINS 'a');"
    "({text} ENDS WITH '1');({text} =~ '(?i)[C-G].*');({text} =~ '\\\\w+');EXISTS {{ {hop} }};"
    "EXISTS {{ MATCH ({node})--(z) WHERE z.depth > {int} }};exists({hop});isEmpty({texts});"
    "any(i IN {ints} WHERE i > {int});all(i IN {texts} WHERE size(i) > 3);"
    "none(i IN {ints} WHERE i = {int});single(i IN {ints} WHERE i < 2);isNaN({float});"
    "({any} IS :: INTEGER | STRING);({any} IS NOT :: LIST<INTEGER NOT NULL>);({node}:!Sense);"
    "({any} IS :: FLOAT NOT NULL);toBooleanOrNull({any});(id({node}) = id({node}));"
    "EXISTS {{ MATCH ({node})--(z) WITH count(z) AS zs WHERE zs > {int} }}",
    "ints": "[{int}, {int}];({ints} + {ints});({ints} + {int});{ints}[{int}..];{ints}[..{int}];"
    "tail({ints});reverse({ints});[i IN {ints} WHERE i > {int} | i * 2];[i IN {texts} | size(i)];"
    "toIntegerList({texts});COLLECT {{ MATCH ({node})--(z) RETURN z.depth ORDER BY z.depth }}",
    "texts": "[{text}, {text}];split({text}, ' ');split({text}, '.');({texts} + {texts});"
    "{texts}[0..1];[i IN {texts} WHERE i CONTAINS {text}];[i IN {ints} | toString(i)];"
    "toStringList({ints});split({text}, ['.', 'o']);"
    "COLLECT {{ MATCH ({node})--(z) RETURN DISTINCT z.id AS y ORDER BY y DESC LIMIT 2 }}",
}
SHOWN = {
    "node": "{0};{0};{0}.id;{0}.id;{0} {{.id, .name, n: 1}};{0} {{.*}};properties({0});[{0}]",
    "link": "{0};type({0});startNode({0});endNode({0}).id;{0}.type;keys({0})",
    "nodes": "{0};size({0});[i IN {0} | i.id]",
    "links": "{0};size({0});[i IN {0} | type(i)];last({0})",
    "path": "{0};length({0});[i IN nodes({0}) | i.id];relationships({0});last(nodes({0}))",
}


class Generator:
    """With `anchored`, every pattern starts from a known node, as a large graph needs."""

    def __init__(self, seed, *, anchored=False):
        self.random, self.anchored = random.Random(seed), anchored
        self.choice, self.numbers, self.scope = self.random.choice, count(), {}
        self.quantified = self.chance(0.4)  # one MATCH cannot mix the two ways to repeat

    def chance(self, share):
        return self.random.random() < share

    def new(self, kind):
        self.scope[name := f"{kind[0]}{next(self.numbers)}"] = kind
        return name

    def known(self, kind):
        return [name for name, its in self.scope.items() if its == kind]

    def __getitem__(self, kind):
        """Fills a form's holes, each on its own."""
        return self.expression(kind, self.depth)

    def expression(self, kind, depth=2):
        nodes = self.known("node")
        if kind == "node":
            return self.choice(nodes)
        if kind == "hop":
            return f"({self.choice(nodes)}){self.link(None, 0.15)}({self.choice(['', ':Synset'])})"
        if kind == "any" or self.chance(0.01):
            kind = self.choice(list(LEAVES))
        if self.chance(0.02):
            return self.choice(["null", "$none"])
        if depth and self.chance(0.6):
            forms = FORMS[kind].split(";")
        else:
            forms = LEAVES[kind].split() + self.known(kind) * 8
        form = self.choice([f for f in forms if nodes or not ("{node}" in f or "{hop}" in f)])
        outer, self.depth = getattr(self, "depth", 0), max(depth - 1, 0)
        text = form.format_map(self)
        self.depth = outer
        return f"({text})" if kind == "bool" and form in LEAVES["bool"] else text

    def link(self, name, varying):
        types = "" if self.chance(0.2) else f":{self.choice(TYPES)}"
        left, right = self.choice([("-", "->"), ("-", "->"), ("<-", "-"), ("-", "-")])
        hops, free = "", types == ":HYPERNYM" and right == "->"
        quantified = self.quantified and name is not None
        if not quantified and self.chance(varying):
            hops = self.choice(["*0..1", "*1..2", "*2", "*..2", "*0..2", "*1", "*0"])
            hops = self.choice(["*", "*0..", "*2..", "*2..3", hops]) if free else hops
            hops = "*2..3" if not self.anchored and self.chance(0.1) else hops
        elif quantified and self.chance(varying):
            times = self.choice(["{1,2}", "{,2}", "{2}", "+", "*", "{2,}"][: 3 + 3 * free])
            return f"{left}[{name and self.new('links')}{types}]{right}{times}"
        name = self.new("links" if hops else "link") if name else ""
        return f"{left}[{name}{types}{hops}]{right}"

    def repetition(self):
        """A quantified path pattern."""
        a, b, link = self.new("nodes"), self.new("nodes"), self.new("links")
        types = self.choice([":HYPERNYM", ":HYPERNYM", ":!IN_SYNSET", f":{self.choice(TYPES)}"])
        steps = [f"-[{link}{types}]->", f"<-[{link}{types}]-", f"-[{link}{types}]-"]
        steps += [f"-[{link}:HYPERNYM]->(){second}" for second in ("<-[:HYPERNYM]-", "-->")]
        tests = [f"{a}.depth > {b}.depth", f"{b}.id <> 'pet.n.01'", f"type({link}) < 'I'"]
        where = self.choice(["", *(f" WHERE {test}" for test in [*tests, f"({b})-->()"])])
        label, times = self.choice(["", ":Synset"]), self.choice(["{1,2}", "{0,2}", "{2}", "{1}"])
        return f" (({a}{label}){self.choice(steps)}({b}){where}){times} "

    def anchor(self):
        if self.chance(0.15):
            return f"({self.new('node')}:Word {{id: '{self.choice(WORDS)}'}})"
        return f"({self.new('node')}:Synset {{id: '{self.choice(SYNSETS)}'}})"

    def node(self):
        if (nodes := self.known("node")) and self.chance(0.1):
            return f"({self.choice(nodes)})"
        label = self.choice([""] * 8 + [":Synset"] * 4 + [":Sense", ":Synset|Word"])
        label = self.choice(LABELS) if self.chance(0.1) else label
        given = self.choice([""] * 16 + [" {pos: 'n'}", " {depth: 5}"])
        return f"({self.new('node') if self.chance(0.8) else ''}{label}{given})"

    def pattern(self):
        if (nodes := self.known("node")) and self.chance(0.85):
            start = f"({self.choice(nodes)})"
        elif self.anchored or nodes or self.chance(0.6):
            start = self.anchor()
        else:
            start = f"({self.new('node')}{self.choice(['', ':Synset', ':Synset', ':Sense'])})"
        parts = [start]
        for _ in range(self.choice([0, 1, 1, 1, 2, 2] + [3] * (not self.anchored))):
            parts += [self.link(self.chance(0.25) or "", 0.3), self.node()]
        if self.quantified and self.chance(0.3):
            at = self.random.randrange(0, len(parts), 2) + 1
            parts[at:at] = [self.repetition(), self.node()]
        if self.chance(0.2):  # the same, written from its other end
            parts = [_turned(part) for part in reversed(parts)]
        return (f"{self.new('path')} = " if self.chance(0.2) else "") + "".join(parts)

    def where(self, share):
        if not self.chance(share):
            return ""
        if self.known("node") and self.chance(0.15):
            return f" WHERE {self.choice(['', 'NOT '])}{self.expression('hop')}"
        tests = [self.expression("bool", self.choice([0, 1, 2]))]
        if (nodes := self.known("node")) and self.chance(0.3):  # what an optimiser moves
            moved = [".depth > 4", ".pos IN ['v', 'a']", ".id CONTAINS 'a'", ".id >= 'd'"]
            tests.append(self.choice(nodes) + self.choice(moved))
        return f" WHERE {' AND '.join(tests)}"

    def match(self):
        optional = "OPTIONAL " * (bool(self.scope) and self.chance(0.4))
        patterns = [self.pattern() for _ in range(1 + self.chance(0.15))]
        return f"{optional}MATCH {', '.join(patterns)}{self.where(0.35)}"

    def shortest(self):
        (a, b), ends = self.random.sample(SYNSETS, 2), (self.new("node"), self.new("node"))
        types = self.choice(["", ":HYPERNYM", ":HYPERNYM|PART_MERONYM"])
        hops = self.choice(["*..2", "*..4", "*0..5", "*..6" if self.anchored else "*"])
        path = f"(({ends[0]})-[{types}{hops}]-{self.choice(['', '', '>'])}({ends[1]}))"
        text = f"MATCH ({ends[0]}:Synset {{id: '{a}'}}), ({ends[1]}:Synset {{id: '{b}'}}) "
        text += f"{self.choice(['', 'OPTIONAL '])}MATCH "
        if self.chance(0.5):
            return f"{text}{self.new('path')} = allShortestPaths{path}"
        one, kept = f"s{next(self.numbers)}", ", ".join(self.scope)  # any of a tie is right
        return f"{text}{one} = shortestPath{path} WITH {kept}, length({one}) AS {self.new('int')}"

    def selected(self):
        """A path selector. Of paths that may tie, only the ends and the length are kept."""
        optional = "OPTIONAL " * (bool(self.scope) and self.chance(0.4))
        start = f"({self.choice(nodes)})" if (nodes := self.known("node")) else self.anchor()
        end = self.anchor() if self.anchored or self.chance(0.6) else f"({self.new('node')})"
        kept, path = ", ".join(self.scope), self.new("path")
        links = ["-[:HYPERNYM]->+", "<-[:HYPERNYM]-*", "-[:HYPERNYM]-+", "-[:HYPERNYM]-{2,6}"]
        links += ["--{1,4}", "-->+", "-[:HYPERNYM]->()-[:HYPERNYM]-{,3}", None]
        body = f"{start}{self.choice(links) or self.repetition()}{end}"
        avoided = f"none(i IN nodes({path}) WHERE i.id = 'pet.n.01')"
        groups = self.chance(0.5)
        selector = self.choice(
            ["ALL SHORTEST", "SHORTEST 2 GROUPS"] if groups else ["ANY SHORTEST", "SHORTEST 3"]
        )
        whole = f"{path} = {selector} {body}"
        if self.chance(0.3):
            whole = f"{selector} ({path} = {body} WHERE {avoided})"
        elif groups and self.chance(0.3):
            whole += f" WHERE {avoided}"
        if groups:
            return f"{optional}MATCH {whole}"
        self.scope = {name: self.scope[name] for name in kept.split(", ")}
        return f"{optional}MATCH {whole} WITH {kept}, length({path}) AS {self.new('int')}"

    def join(self):
        optional = "OPTIONAL " * (bool(self.scope) and self.chance(0.4))
        a, b = self.new("node"), self.new("node")
        first, second, test = self.choice(JOINS)
        ends = ["", "", "", "-[:IN_SYNSET]-()", "-[:HYPERNYM]->()", "--()", "-[:HYPERNYM*1..2]-()"]
        sides = [f"({a}{first}){self.choice(ends)}", f"({b}{second}){self.choice(ends)}"]
        self.random.shuffle(sides)
        joint = ", " if self.chance(0.7) else f" {optional}MATCH "
        more = f" AND {self.expression('bool', 1)}" * self.chance(0.3)
        return f"{optional}MATCH {joint.join(sides)} WHERE {test.format(a=a, b=b)}{more}"

    def unwind(self):
        if (paths := self.known("path")) and self.chance(0.5):
            return f"UNWIND nodes({self.choice(paths)}) AS {self.new('node')}"
        kind = self.choice(["int", "text"])
        return f"UNWIND {self.expression(kind + 's', 1)} AS {self.new(kind)}"

    def collected(self):
        if not (nodes := self.known("node")):
            return self.unwind()
        distinct, node, name = (
            "DISTINCT " * self.chance(0.5),
            self.choice(nodes),
            next(self.numbers),
        )
        self.scope = {other: "node" for other in nodes[:1] if self.chance(0.5)}
        items = ", ".join([*self.scope, f"collect({distinct}{node}) AS c{name}"])
        return f"WITH {items} UNWIND c{name} AS {self.new('node')}"

    def call(self):
        outer, imported = self.scope, self.known("node")[:1]
        result, scoped, branches = f"c{next(self.numbers)}", self.chance(0.7), []
        for _ in range(1 + self.chance(0.4)):
            self.scope = dict.fromkeys(imported, "node")
            head = "".join(f"WITH {name} " for name in imported if not scoped)
            body = self.match()
            value = self.choice(["count(*)", "max({})", "{}"]).format(self.expression("int", 1))
            branches.append(f"{head}{body} RETURN {value} AS {result}")
        self.scope = {**outer, result: "int"}
        joined = self.choice([" UNION ", " UNION ALL "]).join(branches)
        brackets = f"({''.join(imported)}) " * scoped
        return f"{'OPTIONAL ' * self.chance(0.25)}CALL {brackets}{{ {joined} }}"

    def aggregate(self):
        form, kind = self.choice(
            [("count(*)", "int")] * 4
            + [(f, "int") for f in ("count({any})", "count(DISTINCT {text})", "sum({int})")]
            + [(f, "int") for f in ("min({int})", "size(collect({any}))", "count(*) * 2 + 1")]
            + [("max({text})", "text"), ("min({ints})", "ints"), ("max({int}) > 2", "bool")]
            + [("round(avg({int}), 3)", "float"), ("round(stDev({int}), 3)", "float")]
            + [("count({node})", "int"), ("count(DISTINCT {node})", "int")]
            * 2
            * bool(self.known("node"))
        )
        self.depth = 1
        return form.format_map(self), kind

    def item(self, final):
        if self.scope and self.chance(0.6):
            name = self.choice(list(self.scope))
            if final and self.scope[name] in SHOWN:
                text = self.choice(SHOWN[self.scope[name]].split(";")).format(name)
                return text, "text" if text.endswith(".id") else "shown"
            return name, self.scope[name]
        kind = self.choice(list(LEAVES))
        return self.expression(kind), kind

    def projection(self, keyword):
        """The text, and whether the order of its rows is settled."""
        final, grouped = keyword == "RETURN", self.chance(0.4)
        items = dict(self.item(final) for _ in range(self.random.randint(not grouped, 3)))
        items |= dict(self.aggregate() for _ in range(grouped * self.random.randint(1, 2)))
        before, self.scope, texts = self.scope, {}, []
        for text, kind in items.items():
            if text in before and self.chance(0.7):
                self.scope[text] = kind
                texts.append(text)
            elif final and kind == "shown":
                texts.append(text)
            else:
                texts.append(f"{text} AS {self.new(kind)}")
        text = f"{keyword} {'DISTINCT ' * self.chance(0.25)}{', '.join(texts)}"
        ordered = set(items.values()) <= {*LEAVES, "node"} and self.chance(0.5)
        if ordered:
            keys = [name + ".id" * (kind == "node") for name, kind in self.scope.items()]
            keys += [f"labels({name})" for name in self.known("node")]
            text += " ORDER BY " + ", ".join(key + self.choice(["", " DESC"]) for key in keys)
            text += self.choice(["", " LIMIT 3", " LIMIT $n", " SKIP 1", " SKIP 2 LIMIT 4"])
        return text + ("" if final else self.where(0.3)), ordered

    def query(self):
        steps = [self.match] * 5 + [self.unwind, self.call, self.collected, self.selected]
        steps += [lambda: self.projection("WITH")[0]] * 4
        firsts = [self.match] * 10 + [self.unwind, self.shortest, self.selected, self.selected]
        clauses = [self.choice(firsts + [self.join] * 2 * (not self.anchored))()]
        clauses += [self.choice(steps)() for _ in range(self.choice([0, 0, 1, 1, 2, 3]))]
        last, ordered = self.projection("RETURN")
        return "\n".join([*clauses, last]), ordered


def _turned(part):
    if times := re.fullmatch(r"(.*[->])([+*]|\{[0-9,]*\})", part):
        return _turned(times[1]) + times[2]
    if part.endswith("->"):
        return f"<{part[:-1]}"
    return f"{part[1:]}>" if part.startswith("<") else part
