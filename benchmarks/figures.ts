export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function report(what: string, figure: string, target = ""): void {
  console.log(`${what.padEnd(52)} ${figure.padEnd(28)} ${target && `target: ${target}`}`);
}
