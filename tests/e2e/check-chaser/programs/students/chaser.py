# Right. It has a menu, asks for a name and its settings, and offers another game.
import random


def ask(what, least, most):
    while True:
        answer = input(f"How many {what} ({least}-{most})? ")
        if answer.isdigit() and least <= int(answer) <= most:
            return int(answer)
        print("Invalid number.")


def play():
    rows, cols = ask("rows", 8, 20), ask("columns", 8, 20)
    rocks, prey, energy = ask("obstacles", 0, 15), ask("targets", 1, 16), ask("units of energy", 5, 200)
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    player = (random.randrange(rows), 0)
    taken = random.sample([cell for cell in cells if cell != player], rocks + prey)
    ground, targets = set(cells) - set(taken[:rocks]), taken[rocks:]
    while energy > 0 and targets:
        glyph = lambda cell: "P" if cell == player else "T" if cell in targets else "." if cell in ground else "#"
        print("\n".join(" ".join(glyph((r, c)) for c in range(cols)) for r in range(rows)))
        key = input(f"Energy: {energy}\n> ").lower()
        if key == "q":
            return
        ahead = (player[0] + (key == "s") - (key == "w"), player[1] + (key == "d") - (key == "a"))
        player, energy = ahead if ahead in ground else player, energy - 1
        if player in targets:
            targets.remove(player)
            energy += 10
        for i, (r, c) in enumerate(targets):
            to = (r + random.randint(-1, 1), c + random.randint(-1, 1))
            if random.random() < 0.5 and to in ground and to != player and to not in targets:
                targets[i] = to
    print("Game over." if targets else "You win!")


name = input("What is your name? ")
while (choice := input("1. How to play\n2. New game\n3. Exit\nChoose: ")) != "3":
    if choice == "1":
        input("Catch every T. Press Enter to go back.")
    elif choice == "2":
        play()
