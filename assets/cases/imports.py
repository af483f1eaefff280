# Compiles the driver that its argument names, and prints each module that it imports and this machine lacks.
import ast, importlib.util, sys, traceback

try:
    with open(sys.argv[1], "rb") as file:
        tree = ast.parse(file.read(), sys.argv[1])
    compile(tree, sys.argv[1], "exec")
except SyntaxError as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))

for node in ast.walk(tree):
    names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    if isinstance(node, ast.ImportFrom):
        if node.level > 0:
            sys.exit("Line %d has a relative import. Import the hand-in by its name alone." % node.lineno)
        names = [node.module]
    for name in names:
        if importlib.util.find_spec(name.split(".")[0]) is None:
            print(name)
