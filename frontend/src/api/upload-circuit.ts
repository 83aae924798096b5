import { useMutation } from "@tanstack/react-query";
import { authorizationHeaders, client, responseBody } from "./client";

function uploadCircuit(file: File) {
  const headers = { ...authorizationHeaders(), "Content-Type": "text/plain" };
  return responseBody(
    client.POST("/api/v1/circuits", { body: "", bodySerializer: () => file, headers }),
  );
}

export const useUploadCircuit = (onUploaded: (id: string) => void) =>
  useMutation({ mutationFn: uploadCircuit, onSuccess: ({ id }) => onUploaded(id) });
