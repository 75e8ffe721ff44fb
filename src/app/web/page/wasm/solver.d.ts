// The script that Emscripten writes.

declare global {
  interface Solver {
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
    _zermelo_answer(action: number, body: number): number;
    _free(address: number): void;
  }
}

export default function createSolver(host: {
  stackBytes: number;
  onProgress(progress: string): void;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): unknown;
}): Promise<Solver>;
