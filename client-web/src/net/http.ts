import { Refusal } from "./refusal";

type Method = "GET" | "POST" | "PATCH" | "DELETE";

/** A call to the server's routes. XMLHttpRequest, because fetch cannot report an upload's progress. */
export function request<Answer = void>(
  token: string,
  method: Method,
  path: string,
  body?: object,
  onProgress?: (share: number) => void,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open(method, `api/${path}`);
    call.responseType = "json";
    call.setRequestHeader("Authorization", `Bearer ${token}`);
    call.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    call.onerror = () => reject(new Refusal("unreachable"));
    call.onload = () => {
      if (call.status < 300) resolve(call.response);
      else if (call.response?.code) reject(Refusal.from(call.response));
      else reject(new Refusal(call.status === 413 ? "proxy_too_large" : "unreachable"));
    };
    call.send(body instanceof Blob || body === undefined ? body : JSON.stringify(body));
  });
}

export const pictureUrl = (name: string) => `pictures/${name}`;
