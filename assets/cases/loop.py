# Runs a Python program once for each request, in a fork of this interpreter. loop.ts describes the protocol.
# Its arguments are those that python3 would take: a script, or -m and a module.
import sys

# The current folder holds the student's files, which must not stand in for the modules that are imported here.
if sys.path[0] == "":
    del sys.path[0]
built_in = set(sys.modules)
import gc, os, time

# A pause for the player's sake changes nothing that is marked.
time.sleep = lambda seconds: None

FOLDER = os.environ["GRIDREF_FOLDER"]
# Each of these takes longer to import than most cases take to run.
SLOW_MODULES = "argparse collections copy dataclasses enum json pathlib random re string typing".split()


def prepare(script):
    """Does once what every run would repeat, and gives the script's code if it compiles."""
    home = os.getcwd() if script == "-m" else os.path.dirname(os.path.abspath(script))
    own = {name.split(".")[0] for name in os.listdir(home)}
    for name in set(SLOW_MODULES) & set(os.environ["GRIDREF_IMPORTS"].split()):
        __import__(name)
    for name in set(sys.modules) - built_in:
        if name.split(".")[0] in own:
            del sys.modules[name]
    sys.path.insert(0, home)
    sys.pycache_prefix = os.path.join(FOLDER, "cache")
    try:
        return compile_file(script)
    except Exception:
        return None


def compile_file(script):
    with open(script, "rb") as file:
        return compile(file.read(), os.path.abspath(script), "exec")


def serve():
    """Returns only in a fork, with the arguments of its case."""
    requests = open(os.dup(0))
    gc.freeze()
    status = 0
    while True:
        os.write(1, b"gridref-ended %d\n" % status)
        request = requests.readline()
        if not request:
            sys.exit()
        if os.fork() == 0:
            requests.close()
            seed, *words = request.rstrip("\n").split(",")
            if "random" in sys.modules:
                sys.modules["random"].seed(int(seed))
            return [bytes.fromhex(word).decode() for word in words]
        ending = os.wait()[1]
        status = 128 + os.WTERMSIG(ending) if os.WIFSIGNALED(ending) else os.WEXITSTATUS(ending)


def redirect(descriptor, name, flags):
    opened = os.open(os.path.join(FOLDER, name), flags)
    os.dup2(opened, descriptor)
    os.close(opened)


script, module = sys.argv[1], sys.argv[-1]
code = prepare(script)
sys.argv = [script, *serve()]
redirect(0, "input", os.O_RDONLY)
redirect(1, "output", os.O_WRONLY | os.O_APPEND)
redirect(2, "errors", os.O_WRONLY | os.O_APPEND)
loop, main = sys.modules["__main__"], type(sys)("__main__")
sys.modules["__main__"] = main
try:
    if script == "-m":
        __import__("runpy").run_module(module, run_name="__main__", alter_sys=True)
    else:
        main.__file__ = os.path.abspath(script)
        exec(code or compile_file(script), vars(main))
except Exception as error:
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    sys.exit(1)
