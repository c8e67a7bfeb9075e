// Enough of Othello to find a legal move, and to check the page's account of a game.

const WAYS = [-11, -10, -9, -1, 1, 9, 10, 11];
const SQUARES = [..."12345678"].flatMap((row) => [..."abcdefgh"].map((column) => column + row));

function indexOf(square: string): number {
  return 10 * Number(square[1]) + square.charCodeAt(0) - 96;
}

export class Board {
  /** Whether each disc is White's. White moves first. */
  private readonly discs = new Map(["d4", "e5", "e4", "d5"].map((square, n) => [indexOf(square), n < 2]));
  private isWhite = true;

  /** Throws at an illegal move. */
  constructor(moves: string[]) {
    for (const move of moves) {
      if (SQUARES.includes(move)) {
        const flips = this.flips(move);
        if (flips.length === 0) throw new Error(`${move} is illegal in ${moves.join(" ")}`);
        for (const index of [indexOf(move), ...flips]) this.discs.set(index, this.isWhite);
      }
      this.isWhite = !this.isWhite;
    }
  }

  legal(): string[] {
    return SQUARES.filter((square) => this.flips(square).length > 0);
  }

  count(isWhite: boolean): number {
    return [...this.discs.values()].filter((disc) => disc === isWhite).length;
  }

  private flips(square: string): number[] {
    if (this.discs.has(indexOf(square))) return [];
    return WAYS.flatMap((way) => {
      const line: number[] = [];
      let index = indexOf(square) + way;
      for (; this.discs.get(index) === !this.isWhite; index += way) line.push(index);
      return this.discs.has(index) ? line : [];
    });
  }
}
