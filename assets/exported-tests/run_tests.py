#!/usr/bin/env python3
"""Tests your work on the cases in cases.json. README.txt says how to use it."""
import argparse, ast, importlib.util, json, os, re, shutil, subprocess, sys, tempfile, threading
from pathlib import Path

HERE = Path(__file__).resolve().parent
GIVEN = HERE / ".support" / "given"
TESTS = json.loads((HERE / "cases.json").read_text(encoding="utf-8"))
SECONDS, MAX_OUTPUT = 5, 2**20
LANGUAGES = {".c": "c", ".cpp": "c", ".cc": "c", ".cxx": "c", ".h": "c", ".hpp": "c",
             ".java": "java", ".py": "python", ".js": "js", ".mjs": "js", ".cjs": "js"}
EXTRA = r"(?i)(^|[^a-z])(old|backup|bak|copy|tests?|draft|bonus)([^a-z]|$)"
BY_TOOLS = r"(^|/)(\.|__MACOSX|node_modules|site-packages|CMakeFiles)"
DATA = r"(?i)\.(txt|dat|csv|map|lvl|cfg|ini|json)$"
MAIN = r"\bmain\s*\([^()]*\)[\w\s,.]*\{"
READS_INPUT = r"\b(scanf|getchar|f?gets|getline|cin|stdin|input|readline|readFileSync|System\.in)"
FUNCTION = r"(?m)^[\w \t*&:<>,]*?\b([\w:~]+)\s*\([^(){};]*\)\s*(?:const\s*)?\{"
UNCAUGHT = r'(?m)Traceback \(most|^(Syntax|Indentation|Tab)Error: |Exception in thread "|^Node\.js v\d'


class Failed(Exception):
    """Why a part fails."""


def read(path):
    data = path.read_bytes()
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    return re.sub(r"\r\n?", "\n", data.decode(encoding, "replace"))


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def files_in(root):
    """By their paths from `root`, its files but these tests and what tools leave behind."""
    paths = {path.relative_to(root): path for path in root.rglob("*") if root == GIVEN or HERE not in path.parents}
    return {name: path for name, path in paths.items() if path.is_file() and not re.search(BY_TOOLS, name.as_posix())}


def read_work(place):
    """Your sources by their paths, with tests and old copies last, and then any of the course's that you lack."""
    root = place if place.is_dir() else place.parent
    names = files_in(root) if place.is_dir() else [Path(path.name) for path in [place, *root.glob("*.h"), *root.glob("*.hpp")]]
    own = sorted(filter(language_of, names), key=lambda name: (is_extra(name), len(name.parts), name))
    lent = {name: path for name, path in files_in(GIVEN).items() if own and language_of(name) and all(name.name != one.name for one in own)}
    return {**{name: read(root / name) for name in own}, **{own[0].parent / name: read(path) for name, path in lent.items()}}


def copy_data(place, home, folder):
    """Puts levels and the like where a program finds them, whether it was written to run from `home` or from above."""
    own = files_in(place) if place.is_dir() else {}
    copies = [(path, start / name) for name, path in files_in(GIVEN).items() for start in (Path(), home)]
    copies += [(path, name) for name, path in own.items()]
    copies += [(path, name.relative_to(home)) for name, path in own.items() if home in name.parents]
    for path, name in copies:
        if not language_of(name) and path.stat().st_size <= MAX_OUTPUT and (GIVEN in path.parents or re.search(DATA, name.name)):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)


def language_of(name):
    return LANGUAGES.get(name.suffix.lower())


def is_extra(name):
    return bool(re.search(EXTRA, name.as_posix()))


def code_of(text):
    """The text with its comments and literals blanked."""
    pattern = r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    return re.sub(pattern, lambda found: re.sub(".", " ", found[0]), text)


def tool(*command, cwd):
    if not shutil.which(command[0]):
        sys.exit(f"These tests need {command[0]}, which is not installed.")
    env = dict(os.environ, LC_ALL="C", COLLECT_NO_DEMANGLE="1")
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", errors="replace")


def functions_in(text):
    """Each C function's name, with where its heading, its body and its end are."""
    code, functions, end = code_of(text), {}, 0
    for heading in re.finditer(FUNCTION, code):
        if heading.start() < end:
            continue
        depth, end = 1, None
        for brace in re.compile("[{}]").finditer(code, heading.end()):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                end = brace.end()
                break
        end = end or code.find("\n}", heading.end()) + 2
        functions[heading[1]] = (heading.start(), heading.end() - 1, max(end, heading.end()))
    return functions


def choose_units(work, first, wanted):
    """The C files to compile: none that is another version of an earlier one, or that includes it."""
    def rank(name):
        size = sum(end - start for one, (start, _, end) in functions_in(work[name]).items() if one.split(":")[-1] in wanted)
        return name != first, is_extra(name), -size

    def includes(name, other):
        return f'{other.name}"' in work[name]

    units, defined = [], set()
    for name in sorted((name for name in work if "h" not in name.suffix.lower()), key=rank):
        names = {one for one, (start, body, _) in functions_in(work[name]).items()
                 if one in wanted or not re.search(r"\b(static|inline)\b", work[name][start:body])}
        if not first:
            names.discard("main")
        if not names & defined and not any(includes(name, unit) or includes(unit, name) for unit in units):
            units.append(name)
            defined |= names
    return units


def build_c(work, folder, driver, main):
    text = read(driver) if driver else ""
    course = {path.name: read(path) for path in (HERE / "drivers").rglob("*") if language_of(path) == "c"}
    headers = "\n".join(source for name, source in course.items() if "h" in Path(name).suffix)
    shared = " ".join(re.findall(r"\bextern\b[^;{]*", code_of(headers)))
    wanted = set(re.findall(r"\w+", code_of(text) + shared)) - set(functions_in(text))
    units = choose_units(work, main, wanted)
    # All the files go in one folder, where yours take the place of the course's.
    files = {name.lower(): source for name, source in course.items()}
    files.update({name.name.lower(): work[name] for name in [*reversed(work), *units]})
    compiled = [name.name.lower() for name in units]
    for at, name in enumerate(compiled):
        files[name] = re.sub(r"\bvoid(\s+main\s*\()", r"int\1", files[name])
        if driver:
            files[name] = re.sub(r"\bmain(\s*\()", rf"your_main{at}\1", files[name])
            reach = lambda found: found[1] if found[2] in wanted else found[0]
            files[name] = re.sub(r"(?m)^(?:(?:static|inline)\s)+([^=;({\n]*?(\w+)\s*[(\[=;])", reach, files[name])
    if driver:
        # What the driver defines for itself must not clash with anything of yours.
        own = {*functions_in(text), *re.findall(r"(?m)^(?!extern|typedef|using)\w[\w *]*?(\w+)\s*[=;\[]", code_of(text))}
        for name in own - {"main"}:
            if name not in headers:
                text = re.sub(rf'"(?:\\.|[^"\\\n])*"|(?<![.>:])\b({name})\b', lambda found: "driver_" * bool(found[1]) + found[0], text)
        compiled.append("driver-" + driver.name)
        files[compiled[-1]] = text

    is_c = all(name.endswith(".c") for name in compiled)
    compiler, flags = ("cc", TESTS["flags"]["c"]) if is_c else ("c++", TESTS["flags"]["c++"])
    support, zero = HERE / ".support", TESTS["flags"]["zero"]
    if tool("cc", *zero, "-w", "-c", str(support / "gridref-native.c"), cwd=folder).returncode == 0:
        flags = flags + zero
    if re.search(r"\b(\w+f|fopen|gets|str\w+)_s\b|stricmp\b", "".join(work.values())):
        flags = flags + ["-include", "gridref-visual-c.h"]
    if sys.platform == "linux":
        flags = flags + ["-Wl,--allow-multiple-definition"]
    stubs, errors = [], []
    for _ in range(30):
        for name, source in files.items():
            write(folder / name, re.sub(r'(#\s*include\s*")(?:.*[/\\])?(.*?")', lambda found: found[1] + found[2].lower(), source))
        write(folder / "gridref-stubs.c", "".join(
            [read(support / "gridref-native.c"), *(f'void {name}(void) {{ gridref_missing("{name}"); }}\n' for name in stubs)]))
        tool("cc", "-w", "-c", "gridref-stubs.c", cwd=folder)
        command = [compiler, "-o", "program", "gridref-stubs.o", "-I.", f"-I{support}", *flags, *(f"./{name}" for name in compiled), "-lm"]
        built = tool(*command, cwd=folder)
        if built.returncode != 0 and ": error" in built.stderr:
            lenient = tool(*command, "-include", "gridref-lenient.h", cwd=folder)
            built = min(built, lenient, key=lambda one: len(re.findall(r":\d+: (?:fatal )?error", one.stderr)))
        if built.returncode == 0:
            return [str(folder / "program")], "\n".join(errors)
        # A function that is missing or does not compile fails only the cases that reach it.
        missing = {"".join(one) for one in re.findall(r'undefined reference to .(\w+)|"_(\w+)", referenced', built.stderr)}
        error = re.search(r"(?m)^(?:\./)*(.+?):(\d+):\d+: (?:fatal )?error.*(?:\n +.*)?", built.stderr)
        if missing and "main" not in missing:
            stubs += missing
        elif error and error[1] in files and not error[1].startswith("driver-") and set_aside(files, error[1], int(error[2])):
            errors.append(error[0])
        else:
            break
    raise Failed("\n".join(["It does not compile.", *(errors or [built.stderr])]))


def set_aside(files, name, line):
    """Takes out the function at a line, or else the line. It tells whether anything was there."""
    text = files[name]
    before = len("".join(text.splitlines(True)[:line - 1]))
    start, end, rest = before, (text + "\n").find("\n", before), ""
    for heading, body, last in functions_in(text).values():
        if heading <= before < last:
            start, end, rest = (body, last, ";") if before > body else (heading, last, "")
    files[name] = text[:start] + rest + re.sub(".", "", text[start:end]) + text[end:]
    return files[name] != text


def build_java(work, folder, driver, main):
    types = lambda text: re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code_of(text))
    homes = {name: text for text in reversed(work.values()) for name in types(text)}
    first = read(driver) if driver else work[main]
    for name in set(types(first) if driver else []) & set(homes):
        first = re.sub(rf"\b{name}\b", f"Driver{name}", first)
    sources = [first]
    for text in sources:
        sources += {homes[word] for word in re.findall(r"\w+", code_of(text)) if word in homes} - set(sources)
    names = []
    for text in sources:
        names += [(re.findall(r"(?m)^public\s[\w\s]*?(?:class|interface|enum|record)\s+(\w+)", text) or types(text) or ["Main"])[0]]
        write(folder / f"{names[-1]}.java", re.sub(r"(?m)^(package|import(?!\s+(static\s+)?javax?\.))\s.*?;", "", text))
    built = tool("javac", "-encoding", "UTF-8", "-nowarn", *(f"{name}.java" for name in names), cwd=folder)
    if built.returncode != 0:
        raise Failed("It does not compile.\n" + built.stderr)
    return ["java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", str(folder), names[0]], ""


def python_imports(text):
    """The modules that a driver imports, and this machine lacks."""
    nodes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, (ast.Import, ast.ImportFrom))]
    names = [getattr(node, "module", alias.name).split(".")[0] for node in nodes for alias in node.names]
    return [name for name in names if not importlib.util.find_spec(name)]


def build_script(work, folder, driver, main):
    is_python = language_of(driver or main) == "python"
    if driver:
        text = read(driver)
        imports = python_imports(text) if is_python else re.findall(r"""['"]\./([\w-]+)(?:\.[cm]?js)?['"]""", text)
        # If you have no file of a name that the driver imports, the one that defines most of what it uses stands in.
        words = set(re.findall(r"\w+", text))
        fit = lambda one: len(words & set(re.findall(r"\b(?:def|class|function|const|let)\s+(\w+)", work[one])))
        found = {name: max(work, key=lambda one: (one.stem == name, not is_extra(one), fit(one))) for name in imports}
        home = next(iter(found.values()), Path()).parent
        main = home / f"driver-{driver.name}"
        extension = ".py" if is_python else ".js"
        work = {**work, **{home / (name + extension): work[one] for name, one in found.items()}, main: text}
    for name, text in work.items():
        write(folder / name, re.sub(r"\A(.*\n)?#.*coding[:=].*", r"\1", text) if is_python else text)
    if not is_python and re.search(r"(?m)^(import|export)[\s{*]", "\n".join(work.values())):
        write(folder / "package.json", '{"type": "module"}')
    return [sys.executable if is_python else "node", str(folder / main)], ""


def build(work, folder, driver):
    """Gives the command that runs the program, and the errors in anything that was left out of it."""
    def rank(name):
        # A game with a guard of its own is more often imported by a test than by its main program.
        has_guard = re.search(r"__name__|require\.main", work[name])
        is_helper = any(re.search(rf"\b(import|from|require)\W+{re.escape(name.stem)}\b", text) for other, text in work.items()
                        if other != name and not is_extra(other) and (not has_guard or other.stem in ("main", "play", "run", "start")))
        return is_extra(name), is_helper, not re.search(READS_INPUT, work[name])

    mains = [name for name in work if language_of(name) in ("python", "js") or re.search(MAIN, code_of(work[name]))]
    main = None if driver else min(mains, key=rank, default=None)
    language = language_of(driver or main or Path())
    work = {name: text for name, text in work.items() if language_of(name) == language}
    if not work:
        raise Failed("No program was found. Give the path of your file or folder.")
    return {"c": build_c, "java": build_java}.get(language, build_script)(work, folder, driver, main)


def run(command, folder, case):
    """Gives what the program prints for a case, as it is compared."""
    env = dict(os.environ, PYTHONUTF8="1", PYTHONHASHSEED="0", GRIDREF_CLOCK=str(case["clock"]))
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
        stdin.write(case["stdin"].encode())
        stdin.seek(0)
        with subprocess.Popen(command + case["args"], cwd=folder, env=env, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr) as process:
            late = threading.Event()
            timer = threading.Timer(SECONDS, lambda: (late.set(), process.kill()))
            timer.start()
            printed = process.stdout.read(MAX_OUTPUT + 1)
            if len(printed) > MAX_OUTPUT:
                process.kill()
            status = process.wait()
            timer.cancel()
        stderr.seek(0)
        errors = stderr.read(MAX_OUTPUT).decode(errors="replace")
    missing = re.search(r"gridref-missing (\w+)", errors)
    if late.is_set() or len(printed) > MAX_OUTPUT:
        raise Failed("It was stopped, so it may be in an endless loop.")
    if missing:
        raise Failed(f"The function {missing[1]} is missing, or does not compile.")
    if status < 0 or (status > 0 and re.search(UNCAUGHT, errors)):
        raise Failed("It crashed.\n" + errors[-2000:])
    return "\n".join(line.rstrip() for line in re.split(r"\r*\n|\r", printed.decode(errors="replace"))).rstrip()


def test(part, command, folder, errors):
    """Stops at the first case that fails, which is the smallest."""
    for case in part["cases"]:
        try:
            printed = run(command, folder, case)
            if printed != case.get("stdout", printed):
                line = os.path.commonprefix([printed + "\n", case["stdout"] + "\n"]).count("\n") + 1
                raise Failed(f"Its output differs at line {line}.\nExpected:\n{case['stdout']}\nPrinted:\n{printed[:5000]}")
        except Failed as failure:
            given = [f"Arguments: {' '.join(case['args'])}"] * bool(case["args"]) + [f"Input:\n{case['stdin'].rstrip()}"] * bool(case["stdin"])
            raise Failed("\n".join([str(failure).rstrip(), *given, errors]))


def main():
    parser = argparse.ArgumentParser(description=f"Tests your {TESTS['title']}.")
    parser.add_argument("work", nargs="?", type=Path, default=HERE.parent, help="your file or folder (default: the folder above this script's)")
    ids = [part["id"] for part in TESTS["parts"]]
    parser.add_argument("--parts", type=lambda text: text.split(","), default=ids, help=",".join(ids))
    options = parser.parse_args()
    if not options.work.exists() or set(options.parts) - set(ids):
        parser.error(f"the parts are {','.join(ids)}" if options.work.exists() else f"there is no {options.work}")
    work, programs, status = read_work(options.work.resolve()), {}, 0
    with tempfile.TemporaryDirectory() as scratch:
        for part in (part for part in TESTS["parts"] if part["id"] in options.parts):
            driver, count = part.get("driver"), len(part["cases"])
            try:
                if driver not in programs:
                    folder = Path(tempfile.mkdtemp(dir=scratch))
                    copy_data(options.work.resolve(), next(iter(work), Path()).parent, folder)
                    programs[driver] = folder, *build(work, folder, driver and HERE / driver)
                folder, command, errors = programs[driver]
                test(part, command, folder, errors)
                print(f"RAN  {part['id']}: {count} cases ended with no crash. Only the marker can judge their output."
                      if part["hasJudge"] else f"PASS {part['id']}: {count} cases", flush=True)
            except Failed as failure:
                print(f"FAIL {part['id']}: " + str(failure).rstrip().replace("\n", "\n     "), flush=True)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
