// Run by Node.js while a site is built, in a folder that holds Pyodide. See runtime.py.

async function makeBytecode() {
  const { cwd, exit } = /** @type {any} */ (globalThis).process;
  const loader = "./pyodide.mjs";
  try {
    const pyodide = await (await import(loader)).loadPyodide({ indexURL: cwd() });
    pyodide.mountNodeFS("/build", cwd());
    pyodide.runPython(pyodide.FS.readFile("/build/bytecode.py", { encoding: "utf8" }) + "\nmain()");
  } catch (error) {
    console.error(String(error)); // left to itself, Node.js would quote all of Pyodide's one line
    exit(1);
  }
}

makeBytecode();
