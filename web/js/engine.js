// The page's side of a worker. All searching, reading and colouring happens over there.

/** @typedef {typeof import("./worker.js").jobs} Jobs */

export class Engine {
  constructor() {
    this.worker = new Worker("js/worker.js", { type: "module" });
    /** @type {{resolve: (reply: any) => void, reject: (error: Error) => void}[]} */
    this.waiting = [];
    /** @type {Error | null} */
    this.fault = null;
    this.worker.onmessage = ({ data }) => {
      const caller = this.waiting.shift();
      if (caller && data.error !== undefined) caller.reject(new Error(data.error));
      else if (caller) caller.resolve(data.reply);
    };
    this.worker.onerror = () => {
      this.fault = new Error("the engine did not load; it is in built/, and the page must come from a web server");
      for (const caller of this.waiting.splice(0)) caller.reject(this.fault);
    };
  }

  /**
   * Jobs run in the order in which they were asked.
   * @template {keyof Jobs} Name
   * @param {Name} name
   * @param {Parameters<Jobs[Name]>} args
   * @returns {Promise<ReturnType<Jobs[Name]>>}
   */
  ask(name, ...args) {
    return new Promise((resolve, reject) => {
      if (this.fault) return reject(this.fault);
      this.waiting.push({ resolve, reject });
      this.worker.postMessage({ name, args });
    });
  }

  stop() {
    this.worker.terminate();
  }
}
