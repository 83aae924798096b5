import { TextInput } from "@mantine/core";
import { storeToken } from "@/lib/token";

export const storeTypedToken = (form: HTMLFormElement) =>
  storeToken(new FormData(form).get("token") as string);

export function TokenField() {
  return (
    <TextInput
      name="token"
      label="Token"
      description="Paste the token or the whole link. This browser keeps it."
      type="password"
      autoComplete="off"
      required
      withAsterisk={false}
      data-autofocus
    />
  );
}
