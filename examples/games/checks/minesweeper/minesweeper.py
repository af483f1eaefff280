COVERED, FLAG, MINE = "#", "F", "*"


class Field:
    def __init__(self, rows, cols, mines):
        self.rows, self.cols, self.mines = rows, cols, mines
        self.seen = {(row, col): COVERED for row in range(rows) for col in range(cols)}

    def around(self, row, col):
        block = [(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
        return [cell for cell in block if cell in self.seen]

    def flag(self, cell):
        if self.seen[cell] == COVERED:
            self.seen[cell] = FLAG
        elif self.seen[cell] == FLAG:
            self.seen[cell] = COVERED

    def open(self, cell):
        if self.seen[cell] != COVERED:
            return
        if cell in self.mines:
            self.seen.update({mine: MINE for mine in self.mines})
        else:
            self.uncover(cell)

    def uncover(self, cell):
        count = sum(other in self.mines for other in self.around(*cell))
        self.seen[cell] = str(count)
        if count == 0:
            for other in self.around(*cell):
                if not self.seen[other].isdigit():
                    self.uncover(other)

    def ending(self):
        if MINE in self.seen.values():
            return "You lose."
        if all(mark.isdigit() for cell, mark in self.seen.items() if cell not in self.mines):
            return "You win."
        return None

    def show(self):
        for row in range(self.rows):
            print("".join(self.seen[row, col] for col in range(self.cols)))
        print()


def read_numbers():
    return tuple(int(word) for word in input().split())


def main():
    rows, cols, count = read_numbers()
    field = Field(rows, cols, {read_numbers() for _ in range(count)})
    while (line := input()) != "quit":
        verb, row, col = line.split()
        command = field.open if verb == "open" else field.flag
        command((int(row), int(col)))
        field.show()
        if field.ending():
            print(field.ending())
            break


if __name__ == "__main__":
    main()
