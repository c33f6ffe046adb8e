/** A request that the server turned down, with its reason in words. */
class HTTPError extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function request(route, options) {
  const response = await fetch(`api/${route}`, options).catch(() => {
    throw new HTTPError(0, "The studio does not answer.");
  });
  if (!response.ok) throw new HTTPError(response.status, (await response.json()).error);
  return response;
}

/**
 * @param {string} route
 * @returns {Promise<any>}
 */
export async function get(route) {
  return (await request(route)).json();
}

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<Response>}
 */
export function post(route, body = {}) {
  return request(route, { method: "POST", body: JSON.stringify(body) });
}
