"""A small wordnet of our own, written out as database files."""

from collections import defaultdict

# name: (lemmas with their tag counts, pointers, gloss). A pointer's `1>2` joins two lemmas.
SYNSETS = {
    "entity.n": ("entity", "", "whatever exists"),
    "organism.n": ("organism being", "@ entity.n", "a living thing"),
    "animal.n": ("animal:9 beast", "@ organism.n, %p head.n", "a living thing that moves about"),
    "carnivore.n": ("carnivore", "@ animal.n", "a meat eating animal"),
    "pet.n": ("pet:2", "@ animal.n", "a tame animal kept at home"),
    "canine.n": ("canine", "@ carnivore.n", "a meat eating animal with a long muzzle"),
    "feline.n": ("feline", "@ carnivore.n", "a meat eating animal with sharp claws"),
    "dog.n": (
        "dog:42 domestic_dog",
        "@ canine.n, @ pet.n, %p tail.n",
        'a tame canine that barks; "the dog barked; nobody woke"- Anon',
    ),
    "puppy.n": ("puppy:1", "@ dog.n", "a young dog"),
    "wolf.n": ("wolf:3", "@ canine.n", "a wild canine that hunts in packs"),
    "cat.n": ("cat:18", "@ feline.n, @ pet.n, %p tail.n", 'a tame feline; "the cat purred"'),
    "goose.n": ("goose:3", "@ animal.n", "a water bird with a long neck"),
    "person.n": ("person:50", "@ organism.n", "a human being"),
    "scoundrel.n": ("dog:1 scoundrel", "@ person.n", "a wicked person"),
    "physicist.n": ("physicist", "@ person.n, ;c physics.n", "a person trained in physics"),
    "einstein.n": ("Einstein", "@i physicist.n", "the physicist who found relativity"),
    "newton.n": ("Newton", "@i physicist.n", "the physicist who described gravity"),
    "part.n": ("body_part", "@ entity.n", "a piece of an organism"),
    "head.n": ("head:7", "@ part.n", "the upper part of a body"),
    "tail.n": ("tail:2", "@ part.n", "the hind part of a body"),
    "group.n": ("group", "@ entity.n", "several things together"),
    "pack.n": ("pack", "@ group.n, %m wolf.n", "a group of hunting animals"),
    "food.n": ("food:5", "@ entity.n", "what is eaten"),
    "meat.n": ("meat:4", "@ food.n", "flesh as food"),
    "hot_dog.n": ("hot_dog frank", "@ food.n, %s meat.n", "a sausage in a bun, for $1 or `less'"),
    "artifact.n": ("artifact", "@ entity.n", "something made"),
    "paper.n": (
        "drafting_paper",
        "@ artifact.n",
        "paper that is specially prepared for use in drafting",
    ),
    "idea.n": ("abstraction", "@ entity.n", "a general idea"),
    "decal.n": (
        "decal",
        "@ idea.n",
        "the art of transferring designs from specially prepared paper to a wood or glass or "
        "metal surface",
    ),
    "physics.n": ("physics", "@ idea.n", "the science of matter"),
    "quality.n": ("quality", "@ idea.n, = good.a, = bad.a", "how good a thing is"),
    "letter.n": ("A a", "@ idea.n", "the first letter"),
    "nothing.n": ("null nan 007 9/11", "@ idea.n", "=words that <b>programs</b> *misread*"),
    "running.n": ("running:1 run:2", "@ idea.n, + run.v 2>1", "the act of moving fast on foot"),
    "move.v": ("move:20 travel", "", "change place"),
    "run.v": ("run:30", "@ move.v, + running.n 1>2, $ race.v", 'move fast on foot; "run home"'),
    "race.v": ("race:2 run:1", "@ run.v, $ run.v", "run against others"),
    "walk.v": ("walk:25", "@ move.v", "move slowly on foot"),
    "chase.v": ("chase:4 dog", "@ move.v, * run.v", "go after in order to catch"),
    "consume.v": ("consume", "", "take in"),
    "eat.v": ("eat:12", "@ consume.v", "take in food"),
    "feed.v": ("feed:3", "> eat.v", "give food to"),
    "look_up.v": ("look_up", "", "seek in a book"),
    "good.a": ("good:60", "! bad.a 1>1, & fine.s, = quality.n", "of high quality"),
    "bad.a": ("bad:30", "! good.a 1>1, = quality.n, ^ fine.s", "of low quality"),
    "fine.s": ("fine:5 good:2 galore(ip)", "& good.a", "of very high quality"),
    "quick.a": ("quick:8", "", "moving fast"),
    "quickly.r": ("quickly:9 fast", "\\ quick.a 1>1", "with speed"),
}
EXCEPTIONS = {"noun": "geese goose\nwolves wolf\n", "verb": "ate eat\nran run\nrunning run\n"}

_FILES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}


def write_wordnet(folder, synsets=SYNSETS, title="Tiny WordNet 1.0"):
    folder.mkdir(parents=True, exist_ok=True)
    offsets = {name: 100 + 10 * at for at, name in enumerate(synsets)}
    files = defaultdict(list)
    index = defaultdict(list)
    for name, (lemmas, pointers, gloss) in synsets.items():
        pos, offset = name[-1], offsets[name]
        words = [lemma.partition(":") for lemma in lemmas.split()]
        fields = [f"{offset:08d} 00 {pos} {len(words):02x}", *(f"{w} 0" for w, _, _ in words)]
        links = [pointer.split() for pointer in pointers.split(", ") if pointer]
        fields.append(f"{len(links):03d}")
        for symbol, target, *between in links:
            ends = "".join(f"{int(n):02x}" for n in between[0].split(">")) if between else "0000"
            fields.append(f"{symbol} {offsets.get(target, 1):08d} {target[-1]} {ends}")
        fields += ["01 + 02 00"] * (pos == "v")
        files[f"data.{_FILES[pos]}"].append(f"{' '.join(fields)} | {gloss}")
        for word, count in {w.lower().removesuffix("(ip)"): n for w, _, n in words}.items():
            listed = index[word, _FILES[pos]]
            listed.append(f"{offset:08d}")
            key = f"{word}%{'nvars'.index(pos) + 1}:00:{len(listed) - 1:02d}::"
            files["index.sense"].append(f"{key} {offset:08d} {len(listed)} {count or 0}")
    for (word, file), listed in index.items():
        files[f"index.{file}"].append(
            f"{word} x {len(listed)} 0 {len(listed)} 0 {' '.join(listed)}"
        )
    for file, lines in files.items():
        header = f"  1 {title} Copyright nobody\n" if file.startswith("data") else ""
        (folder / file).write_text(header + "\n".join(lines) + "\n", encoding="utf-8")
    for file, text in EXCEPTIONS.items():
        (folder / f"{file}.exc").write_text(text, encoding="utf-8")
    (folder / "lexnames").write_text("00 all.things 1\n", encoding="utf-8")
    return folder
