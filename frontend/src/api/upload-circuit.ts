import { useMutation, useQueryClient } from "@tanstack/react-query";
import { authorizationHeaders, client, responseBody } from "./client";
import { circuitKey } from "./get-circuit";

function uploadCircuit(file: File) {
  const headers = { ...authorizationHeaders(), "Content-Type": "text/plain" };
  return responseBody(
    client.POST("/api/v1/circuits", { body: "", bodySerializer: () => file, headers }),
  );
}

export function useUploadCircuit(onUploaded: (id: string, file: File) => void) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: uploadCircuit,
    onSuccess(circuit, file) {
      queries.setQueryData(circuitKey(circuit.id), circuit);
      onUploaded(circuit.id, file);
    },
  });
}
