"""What a worker does when it is woken: claim a piece, measure it, record it, and again."""

import logging
from collections.abc import Callable
from dataclasses import replace
from threading import Event

from sqlalchemy.exc import DBAPIError
from structlog.contextvars import bind_contextvars, clear_contextvars

from pairbench.jobs import find_cells
from pairbench.results import CellFailure, CellResult
from pairbench.service import Service
from pairbench.store import brought, pieces
from pairbench.sweep import EFFORTS
from pairbench.workers import Announcement
from pairbench_worker.errors import HostError
from pairbench_worker.leases import Lease, lease_time, recover, repeating
from pairbench_worker.lock import Report
from pairbench_worker.measuring import Measurer

RECORD_AGAIN_SECONDS = 1

log = logging.getLogger(__name__)


class _InterruptedError(Exception):
    """The piece is no longer this worker's to finish."""


class Worker:
    def __init__(self, open_measurer: Callable[[Report], Measurer] = Measurer.open) -> None:
        self.open_measurer = open_measurer
        self.stopping = Event()
        self.announcement = Announcement(activity="Starting", job=None, testbed=None, problem=None)

    def report(self, activity: str) -> None:
        if activity != self.announcement.activity:
            log.info(activity)
            self.announcement.activity = activity

    def open(self) -> Measurer | None:
        """Finds out, for the heartbeat to announce, whether this host can measure."""
        try:
            measurer = self.open_measurer(self.report)
        except HostError as error:
            if str(error) != self.announcement.problem:
                log.error("This host cannot measure. %s", error)
            self.announcement.problem = str(error)
            self.report("Unable to measure")
            return None
        self.announcement.testbed, self.announcement.problem = measurer.testbed, None
        self.report("Waiting for work")
        return measurer

    def work(self, service: Service) -> None:
        while not self.stopping.is_set():
            with service.sessions() as session:
                testbed = None if self.announcement.problem else self.announcement.testbed
                if not pieces.count_waiting_pieces(session, testbed):
                    return
            # Opened for each piece, so that it has the sources that the API's catalog shows now.
            if (measurer := self.open()) is None:
                return
            with service.sessions.begin() as session:
                claim = pieces.claim_piece(session, measurer.testbed, lease_time(service))
            if claim is None:
                return
            bind_contextvars(job=claim.job_id, piece=claim.piece_id, attempt=claim.attempt)
            log.info("The piece is claimed")
            self.announcement.job = claim.job_id
            self.report("Measuring")
            try:
                self._measure_piece(service, measurer, claim)
                log.info("The piece is recorded")
            except _InterruptedError:
                log.info("The piece is given up")
                with service.sessions.begin() as session:
                    pieces.release_piece(session, claim)
            finally:
                clear_contextvars()
                self.announcement.job = None
                self.report("Waiting for work")

    def _measure_piece(self, service: Service, measurer: Measurer, claim: pieces.Claim) -> None:
        lease = Lease(service, claim)

        def on_round(done: int, _total: int) -> None:
            lease.count_rounds(done)
            self.report("Measuring")
            if lease.lost or self.stopping.is_set():
                raise _InterruptedError

        with (
            repeating(service, f"The lease on piece {claim.piece_id}", lease.renew),
            # A worker that is measuring cannot also take the periodic task off the queue.
            repeating(service, "The periodic task", lambda: recover(service)),
        ):
            with service.sessions() as session:
                catalog = brought.complete(measurer.catalog, session)
                wanted = (fields.get("circuit") for fields in claim.workloads.values())
                circuits = {str(key): catalog.circuits[str(key)] for key in filter(None, wanted)}
            cells = find_cells(claim.cells, claim.workloads, replace(catalog, circuits=circuits))
            outcomes = measurer.measure(cells, EFFORTS[claim.effort], on_round)
            self._record(lease, outcomes)

    def _record(self, lease: Lease, outcomes: list[CellResult | CellFailure]) -> None:
        """Outwaits a database that is away. Only one try can be accepted, so none is doubled."""
        while True:
            try:
                # So that even a short piece leaves its pace behind.
                lease.renew()
                with lease.service.sessions.begin() as session:
                    if pieces.record_piece(session, lease.claim, outcomes):
                        return
                raise _InterruptedError
            except DBAPIError as error:
                away = error.connection_invalidated or error.statement is None
                if not away or self.stopping.wait(RECORD_AGAIN_SECONDS):
                    raise
                log.warning("The results wait for the database: %s", error.orig)
