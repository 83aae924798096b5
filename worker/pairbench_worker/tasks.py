"""What a worker does when it is woken: claim a piece, measure it, record it, and again."""

import logging
from collections.abc import Callable
from threading import Event

from pairbench.service import Service
from pairbench.store import pieces
from pairbench.sweep import EFFORTS
from pairbench.workloads import WorkloadRequest
from pairbench_worker.leases import keep_lease, lease_time
from pairbench_worker.measuring import Measurer

log = logging.getLogger(__name__)


class _InterruptedError(Exception):
    """The piece is no longer this worker's to finish."""


def work(service: Service, open_measurer: Callable[[], Measurer], stopping: Event) -> None:
    while not stopping.is_set():
        with service.sessions() as session:
            if not pieces.count_waiting_pieces(session):
                return
        # Opened for each piece, so that it has the sources that the API's catalog shows now.
        measurer = open_measurer()
        with service.sessions.begin() as session:
            claim = pieces.claim_piece(session, measurer.testbed, lease_time(service))
        if claim is None:
            return
        log.info("Piece %d of job %s: attempt %d", claim.piece_id, claim.job_id, claim.attempt)
        try:
            _measure_piece(service, measurer, claim, stopping)
        except _InterruptedError:
            log.info("Piece %d was given up", claim.piece_id)
            with service.sessions.begin() as session:
                pieces.release_piece(session, claim)


def _measure_piece(
    service: Service, measurer: Measurer, claim: pieces.Claim, stopping: Event
) -> None:
    with keep_lease(service, claim) as lease:

        def on_round(done: int, _total: int) -> None:
            lease.rounds_done = done
            if lease.lost.is_set() or stopping.is_set():
                raise _InterruptedError

        workloads = {
            key: WorkloadRequest.model_validate(fields).canonical()
            for key, fields in claim.workloads.items()
        }
        found = (cell.find(measurer.catalog, workloads[cell.workload_id]) for cell in claim.cells)
        outcomes = measurer.measure(
            [cell for cell in found if cell], EFFORTS[claim.effort], on_round
        )
        with service.sessions.begin() as session:
            if not pieces.record_piece(session, claim, measurer.revision, outcomes):
                raise _InterruptedError
